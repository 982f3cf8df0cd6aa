"""Gunfire in a race: targets, lines of fire and shots."""
