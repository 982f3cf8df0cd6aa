"""The derby on the screen: its ground, its herd and its dice."""
