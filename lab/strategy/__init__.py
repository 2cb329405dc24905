"""`funjai strategy`: measures what cards and decisions are worth, for the coach and docs/strategy.md."""
