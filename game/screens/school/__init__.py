"""The driving school's screens."""
