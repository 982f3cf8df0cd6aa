"""Every screen of the game, a module each, built from the widgets in `game.ui`."""
