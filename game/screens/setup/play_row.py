"""The row that chooses between real time and orders, and how many people give them."""

from collections.abc import Callable

from game.ui.widgets import Choice, Row
from race.orders.hot_seat import MOST_PEOPLE

_NAMES = {0: "Real time", 1: "Orders"}


def clock_row(
    people: Callable[[], int], choose: Callable[[int], None], cars: Callable[[], int]
) -> Row:
    """Real time is no people."""
    return Choice(
        "Play",
        lambda: range(min(cars(), MOST_PEOPLE) + 1),
        people,
        choose,
        show=lambda count: _NAMES.get(count, f"Orders, {count} people"),
        hint="Orders is the same race in turns, for one person or several.",
    )
