"""Derby players: `player.Player` answers any question of a derby, or gives a hint."""
