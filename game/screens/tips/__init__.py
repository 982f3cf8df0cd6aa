"""The tips that teach turn-based play, and the settings that remember which have been shown."""
