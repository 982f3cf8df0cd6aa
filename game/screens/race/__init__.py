"""The screen of a live race, and its views for a driver and a spectator."""
