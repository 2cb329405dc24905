"""Tournaments: matches between many players on shared deals, rated on one scale."""
