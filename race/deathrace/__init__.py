"""A Death Race with no screen: the table, the seats, the match and its results."""
