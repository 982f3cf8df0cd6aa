"""Courses whose road is the painted cells: every hex map, and a `painted` track on squares."""
