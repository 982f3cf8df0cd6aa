"""The landscape of a map that is painted with tiles."""
