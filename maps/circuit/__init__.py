"""Derives a whole circuit from its centre line."""
