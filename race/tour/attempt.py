"""One try at an event: its judge watches the race, and the score becomes a medal."""

from ai.steering import DECISION_TICKS
from race.examiner import Verdict
from race.medals.targets import Medal
from race.race import Race
from race.tour import judges
from race.tour.drifting import Drifting
from race.tour.event import TourEvent
from race.tour.judge import Judge
from race.tour.kinds import EventKind
from rules.events import Event

JUDGES: dict[EventKind, type[Judge]] = {
    EventKind.RACE: judges.Finishing,
    EventKind.TIME_TRIAL: judges.TimeTrial,
    EventKind.ELIMINATION: judges.Elimination,
    EventKind.OVERTAKING: judges.Overtaking,
    EventKind.DRIFT: Drifting,
    EventKind.SURVIVAL: judges.Survival,
    EventKind.DUEL: judges.Duel,
    EventKind.PIT: judges.PitChallenge,
    EventKind.WEATHER: judges.Finishing,
    EventKind.PUZZLE: judges.Puzzle,
}
BEST_WHEN_SLOWED = Medal.BRONZE
"""Someone who needs the game slowed can still get on, but the better medals are at full speed."""


class Attempt:
    def __init__(self, event: TourEvent, race: Race) -> None:
        self.event, self.judge = event, JUDGES[event.kind](event, race)
        self.verdict: Verdict | None = None
        self.slowed = False
        """Some of it was driven below full speed."""
        self._events: list[Event] = []
        race.watchers.append(self._watch)

    @property
    def score(self) -> float | None:
        """The score that stands, even if the attempt is given up now."""
        stands = self.verdict.passed if self.verdict else self.judge.keeps_score
        return round(score, 3) if stands and (score := self.judge.score) is not None else None

    @property
    def medal(self) -> Medal:
        earned = self.event.targets.earned(self.score)
        return min(earned, BEST_WHEN_SLOWED) if self.slowed else earned

    def _watch(self, race: Race) -> None:
        if self.verdict or race.state.tick <= 0:
            return
        self._events += race.events
        if race.state.unofficial:
            self.verdict = Verdict(False, "Somebody else had the wheel")
        elif race.state.tick % DECISION_TICKS == 0 or race.over:
            events, self._events = self._events, []
            self.verdict = self.judge.watch(race.frame(), events)
