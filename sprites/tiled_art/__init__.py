"""The author's own tile, image and tile-object art."""

from sprites.tiled_art.art import TiledArt, Which

__all__ = ["TiledArt", "Which"]
