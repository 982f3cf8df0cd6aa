"""The landscape as the game draws it: ground, road, barriers and scenery, in chunks."""
