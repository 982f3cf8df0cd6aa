"""The animal derby: a turn-based vector race. `game.Derby` is the way in."""
