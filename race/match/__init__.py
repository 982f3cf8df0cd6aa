"""A match stands between a race and whoever shows it: commands in; frames, events and views out."""
