"""Reads whatever Tiled saves into one plain document."""
