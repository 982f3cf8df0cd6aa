"""The player's own files: settings, records, cups, saves and recordings."""
