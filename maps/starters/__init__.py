"""Small raceable maps to start from, with their tilesets and a Tiled project."""
