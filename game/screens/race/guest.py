"""A person at the wheel of one of the cars in a watched race."""

from collections.abc import Callable

from game.screens.race.racing import Racing
from game.screens.race.showing import Showing
from race.race import Race


class Guest(Racing):
    occasion = "Watched race"

    def __init__(self, watched: Showing, car: int, watch: Callable[[Showing], None]) -> None:
        """`watch` is given this screen when the AI has the car again."""
        watched.live.race.take_wheel(car)
        self._car, self._back_to_watching = car, watch
        super().__init__(watched.shell, watched.course, watched.setup, start=watched)
        self.get_ready("Your car")

    def hand_over(self) -> None:
        self.live.race.hand_to_ai(self._car)
        self._back_to_watching(self)

    def new_race(self) -> Race:
        race = super().new_race()
        race.take_wheel(self._car)
        return race
