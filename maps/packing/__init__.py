"""A map and its course as data that a replay, a save or a packed map can hold."""
