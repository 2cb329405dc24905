"""Parsing of typed cards, moves and table entries."""
