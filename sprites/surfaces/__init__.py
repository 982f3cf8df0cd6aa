"""How each surface looks, sounds and feels. What it does to a car is in `rules.terrain`."""
