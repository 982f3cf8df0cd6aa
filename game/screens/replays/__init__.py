"""Watching: the library of replays, the viewer, the charts and a spectator's controls."""
