"""The Death Race player: `player.advise` turns a state into a move and its reason."""
