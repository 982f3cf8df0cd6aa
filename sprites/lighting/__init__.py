"""Dusk and night: light that is painted into the track's chunks, and the lights that move."""
