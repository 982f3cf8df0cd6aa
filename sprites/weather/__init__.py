"""Rain, lightning and the wet road."""
