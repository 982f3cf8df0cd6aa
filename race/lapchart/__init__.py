"""A race on the lap chart. Only `to_race`, `duel` and their helpers need the physics."""
