"""Filling a grid: which cars, in what order, and under what names and colours."""
