"""A map and its course as data that a replay or a save can hold."""
