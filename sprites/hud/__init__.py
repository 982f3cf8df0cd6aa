"""The head-up display."""
