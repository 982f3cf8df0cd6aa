"""The cars: their art, and how they are drawn in a race."""
