"""A spectator's controls, for live races and replays alike."""
