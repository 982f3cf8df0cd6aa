"""The library of replays, the replay screen and the charts of a race."""
