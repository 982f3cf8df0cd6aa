"""Recording races and playing them back; the library, ghosts and rewinding."""
