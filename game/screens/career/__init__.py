"""A career in the window: founding a team, running it, and racing its rounds."""
