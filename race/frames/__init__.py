"""Frames: all that the picture, the sound and a replay know of one moment."""
