"""What all turn-based games share at the screen.

A game brings a `Contest` (its match), a `Board` (its picture), a `Hand` (a person's choosing) and
a module that `games.py` names. `Sitting` plays it, and `Replaying` shows it again.
"""
