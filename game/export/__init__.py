"""Pictures and videos of replays."""
