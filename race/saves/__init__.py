"""Saved races and games: one file with the set-up, the rules, the map and the state."""
