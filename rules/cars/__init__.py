"""Cars from their parts."""
