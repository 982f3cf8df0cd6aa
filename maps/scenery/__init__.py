"""Where kerbs, boards, stands, houses and trees stand. None of it has any physics."""
