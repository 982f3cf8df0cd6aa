"""A career of F1 seasons as plain data. `play` is the way in, for people and the AI alike."""
