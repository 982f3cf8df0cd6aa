"""Rain, the wet road, and the spray that cars lift from it."""
