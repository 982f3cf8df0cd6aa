"""The garage: choose a car on the forecourt, then rebuild it in the workshop."""
