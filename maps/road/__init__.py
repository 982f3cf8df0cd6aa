"""The road and what follows from it: routes, corners, gates, the grid and racing lines."""
