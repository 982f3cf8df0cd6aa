"""The Death Race drawn: the gridded landscape, vehicles, marks on hexes and effects."""
