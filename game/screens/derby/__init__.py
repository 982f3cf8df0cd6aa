"""The animal derby at the screen: setting up, the draft, the race and its results."""
