"""The author's own tile, image and tile-object art."""
