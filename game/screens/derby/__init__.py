"""The derby at the screen. `opening` is the way in."""
