"""The command line. A command imports pygame only to draw."""
