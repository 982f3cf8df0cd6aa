"""All that the game sounds like: effects synthesised with numpy, and music from files."""
