"""The derby on the screen: its ground, its herd, its dice and its effects."""
