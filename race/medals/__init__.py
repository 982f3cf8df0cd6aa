"""Medals: what each takes, and the ace whose lap sets those of a map."""
