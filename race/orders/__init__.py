"""The real-time race with the clock stopped: plan one second, see the odds, commit."""
