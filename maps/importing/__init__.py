"""Turns the centre line of a real circuit into a Tiled map."""
