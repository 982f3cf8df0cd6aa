"""A map's painted cells: their surfaces, their levels and the cliffs between them."""
