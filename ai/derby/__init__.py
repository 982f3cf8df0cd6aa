"""Derby players: `player.DerbyPlayer` answers any question of a derby, or gives a hint."""
