"""The cars: their art, and how they are drawn in a race."""

from sprites.cars.art import portrait

__all__ = ["portrait"]
