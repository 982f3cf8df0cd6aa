"""The garage's Death Race wing: vehicles from parts, and teams of them."""
