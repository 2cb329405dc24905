"""The Fluent catalogues of every language, and the code that finds, chooses and formats them.

This package does not import the engine, so the engine's errors and the clients can both use it.
"""
