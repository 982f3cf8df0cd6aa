"""The Death Race: turn-based team combat on a hex track. `game.DeathRace` is the way in."""
