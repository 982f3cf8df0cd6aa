"""Makes a circuit or a hex map with a character of its own from a seed."""
