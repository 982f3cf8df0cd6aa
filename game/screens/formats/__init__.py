"""What each format adds to the race screen, where it is saved, and what follows it."""
