"""What is particular to Death Race vehicles and teams in the garage."""
