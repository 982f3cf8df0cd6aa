"""The derby's animals: `art.figure` from above, and `art.portrait` for the draft."""
