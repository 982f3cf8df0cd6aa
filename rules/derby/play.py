"""A derby in progress: what every rule reads and changes."""

from dataclasses import dataclass, field

from rules.derby.animals import Animal
from rules.derby.dice import throw
from rules.derby.events import Used, WitsRoll
from rules.derby.figures import FIGURES, Ability, dither_needs
from rules.derby.state import AgendaItem, Racer, State, Turn
from rules.derby.track import Track
from rules.events import Event
from rules.house import HouseRules


@dataclass(slots=True)
class Play:
    track: Track
    roster: tuple[Animal, ...]
    laps: int
    rules: HouseRules
    state: State
    events: list[Event] = field(default_factory=list)

    @property
    def now(self) -> Turn:
        if self.state.now is None:
            raise ValueError("the race has not begun")
        return self.state.now

    @property
    def turn(self) -> int:
        return self.state.turn

    def racer(self, car: int) -> Racer:
        return self.state.racers[car]

    def animal(self, car: int) -> Animal:
        picked = self.state.racers[car].animal
        if picked is None:
            raise ValueError(f"seat {car} has not picked an animal")
        return self.roster[picked]

    def running(self, car: int) -> bool:
        return self.state.racers[car].status == "running"

    def alert(self, car: int) -> bool:
        """It can defend, charge and act."""
        return self.running(car) and not self.state.stunned(car)

    def rivals(self, car: int) -> list[int]:
        racers = enumerate(self.state.racers)
        return [other for other, racer in racers if other != car and racer.status == "running"]

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def show(self, car: int, ability: Ability, other: int | None = None) -> None:
        self.tell(Used(self.turn, car, ability, self.racer(car).spot, other))

    def then(self, *steps: AgendaItem) -> None:
        """Settle these before whatever is waiting."""
        self.state.agenda[:0] = steps

    def resolve(self, car: int) -> float:
        """The chance that a decision of this racer's is carried out."""
        if "dither" not in self.animal(car).traits:
            return 1.0
        return 1 - (self._needs(car) - 1) / FIGURES.dither_die

    def decides(self, car: int, decision: str) -> bool:
        """Whether a decision is carried out. Only a ditherer has to roll."""
        if "dither" not in self.animal(car).traits:
            return True
        die, needs = throw(self.state.dice, FIGURES.dither_die), self._needs(car)
        result = "passed" if die >= needs else "failed"
        self.tell(WitsRoll(self.turn, car, decision, (die,), {}, result, needs))
        if die < needs:
            self.show(car, "dither")
        return die >= needs

    def _needs(self, car: int) -> int:
        return dither_needs(self.animal(car).wits)
