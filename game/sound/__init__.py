"""All that the game sounds like, synthesised with numpy."""
