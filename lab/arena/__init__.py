"""Matches between bots: players, results and statistics."""
