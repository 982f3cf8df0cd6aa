"""The pymunk world: controls in, motion and contacts out."""
