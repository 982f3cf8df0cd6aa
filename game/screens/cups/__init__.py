"""Choosing a cup, and running it from race to race."""
