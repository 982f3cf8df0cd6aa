"""The race screen's view for a race that is played by orders."""
