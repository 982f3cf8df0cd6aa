"""Tiled files in, a course out."""
