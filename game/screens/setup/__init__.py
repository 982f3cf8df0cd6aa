"""Setting up a race: the track, the cars, the rivals and who plays."""
