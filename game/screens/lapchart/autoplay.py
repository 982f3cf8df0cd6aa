"""Playing lap after lap unasked, and knowing when to stop."""

from collections.abc import Sequence

from race.lapchart.chart import Chart
from race.lapchart.turn_based import Move, PlayLap, Reply, Simulate
from rules.events import Event, PartLost, PitStop, RainChange, Retirement, SafetyCar
from rules.lapchart.events import Fought, PaceRoll
from rules.lapchart.fights import Answer
from rules.lapchart.figures import Pace


class Autoplay:
    """Plays laps until something happens that a person would want to answer."""

    rate = 3.0
    """How much faster its laps are shown."""

    def __init__(self, chart: Chart, cars: Sequence[int], spared: set[tuple[int, int]]) -> None:
        """`cars` are those that matter. `spared` has each car and the rival that it let be."""
        self._chart, self._cars, self._spared = chart, cars, spared
        self._begun = False
        self._tyres = {car: chart.next_lap().tyre_modifier(car) for car in cars}
        self.reason = ""
        """Why it has stopped."""

    def next_move(self) -> Move | None:
        chart = self._chart
        if fight := chart.fight:
            if Answer.ATTACK in fight.answers.values():
                return None
            car = fight.unanswered[0]
            dull = car == fight.ahead or (car, fight.ahead) in self._spared
            return Reply(car, Answer.DEFEND) if dull else None
        self.reason = self.reason or (self._ahead() if self._begun else "")
        self._begun = True
        return None if self.reason or chart.over else PlayLap()

    def note(self, events: Sequence[Event]) -> None:
        self.reason = self.reason or next(filter(None, map(self._reason, events)), "")

    def _reason(self, event: Event) -> str:
        mine = any(getattr(event, role, None) in self._cars for role in ("car", "other"))
        match event:
            case RainChange():
                return "The weather has changed."
            case SafetyCar() if event.phase != "ending":
                return f"The Safety Car is {event.phase}."
            case Retirement() if mine:
                return f"{event.reason.capitalised}."
            case PitStop() if mine and not self._chart.people:
                return "A stop."
            case PartLost() | Fought() if mine:
                return "There has been a fight." if isinstance(event, Fought) else "Damage."
            case PaceRoll() if mine and self._is_bad(event):
                return f"{event.result.capitalize()}: {-event.gain} inches lost."
        return ""

    def _is_bad(self, roll: PaceRoll) -> bool:
        eased = self._chart.setup.rules.lapchart_balance
        return roll.gain < (0 if eased else -self._chart.cars.rating(roll.car).final)

    def _tyres_have_gone(self, car: int) -> bool:
        """They have made the pace that was ordered riskier than it was."""
        hard = self._chart.choices(car).pace in (Pace.PUSH, Pace.FLAT_OUT)
        return hard and self._chart.next_lap().tyre_modifier(car) > self._tyres.get(car, 0)

    def _ahead(self) -> str:
        chart = self._chart
        if chart.over or not chart.people:
            return ""
        if chart.state.lap == chart.setup.laps - 1:
            return "The last lap."
        if any(map(chart.stop_due, chart.people)):
            return "A stop is due."
        return "Your tyres are wearing." if any(map(self._tyres_have_gone, chart.people)) else ""


class AutoplayToEnd(Autoplay):
    """It plays to the flag, and the AI answers any fight that has no standing answer."""

    rate = 16.0

    def __init__(self, chart: Chart) -> None:
        super().__init__(chart, (), set())

    def next_move(self) -> Move | None:
        return None if self._chart.over else Simulate() if self._chart.fight else PlayLap()

    def note(self, events: Sequence[Event]) -> None:
        """No event stops it."""
