"""Championship points, for cups, Grands Prix and seasons."""

POINTS = (10, 6, 4, 3, 2, 1)


def points_for(place: int | None) -> int:
    """None is a car that did not finish."""
    return POINTS[place - 1] if place and place <= len(POINTS) else 0
