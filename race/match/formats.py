"""What a race is a part of, and so what may be done to it.

A format is saved with its race. Its policy is not saved, so no file can grant itself a rewind.
"""

from msgspec import Struct
from msgspec.structs import replace

from ai.levels import Level
from maps.course import MAX_LAPS, Course
from physics.controls import Controls
from race.bots.roster import BotRoster
from race.cup import CUPS
from race.race import Race
from race.school.lessons import LESSONS
from race.school.starting_places import held_back, keep_gunman_behind, staged
from race.setup import Seat, Setup, line_up
from race.tour.attempt import Attempt
from race.tour.event import TourEvent
from race.tour.kinds import EventKind
from race.tour.starting import start_event
from rules.cars.spec import CarSpec
from rules.house import DEFAULT, HouseRules
from rules.weather import TimeOfDay, Weather

TEST_DRIVE_LAPS = 10


class Policy(Struct, frozen=True):
    """The defaults are a quick race's."""

    rewinds: bool = True
    restarts: bool = True
    result_stands: bool = False
    """Once the race is over, it cannot be restarted."""
    hands_over: bool = True
    """A person may let the AI drive, and a spectator may give orders to its cars."""
    guests: bool = True
    """A spectator may take one of the AI's cars."""
    orders: bool = True
    real_time: bool = True
    """A race that is played by orders may go on in real time."""
    charts: bool = True
    """The race may go on by lap chart."""
    new_dice: bool = True
    """A restart on the lap chart has another seed."""
    saves: bool = True
    autosaves: bool = True
    """A long race is saved when the game ends, and leaving it asks first."""
    always_long: bool = False
    recorded: bool = True
    sets_records: bool = True
    follows_map: bool = True
    """Saving the map's file moves the race onto the new map."""

    def may_restart(self, *, over: bool) -> bool:
        return self.restarts and not (over and self.result_stands)

    def if_it_counts(self, counts: bool) -> "Policy":
        """A result that counts for something stands, so nothing is taken back."""
        return replace(self, rewinds=False, hands_over=False, restarts=False) if counts else self


_PART_OF_MORE = Policy(guests=False, new_dice=False, autosaves=False, follows_map=False)
_FOR_NO_RECORD = Policy(saves=False, recorded=False, sets_records=False, charts=False)


class Format(Struct, frozen=True, tag_field="kind"):
    @property
    def title(self) -> str:
        """What its saves are called. With none, they are named for who plays."""
        return ""

    @property
    def policy(self) -> Policy:
        return Policy()

    def start(self, course: Course, setup: Setup, roster: BotRoster) -> Race:
        return Race(course, setup, roster=roster)

    def trim(self, race: Race, controls: Controls) -> Controls:
        """What becomes of a person's controls."""
        return controls

    def attempt(self, race: Race) -> Attempt | None:
        """What judges a race that has just been made, and may end it before the flag."""
        return None


class QuickRace(Format, frozen=True, tag="quick race"):
    pass


class TimeTrial(Format, frozen=True, tag="time trial"):
    title = "Time trial"
    policy = Policy(autosaves=False)


class TestDrive(Format, frozen=True, tag="test drive"):
    policy = _FOR_NO_RECORD


class CupRace(Format, frozen=True, tag="cup race"):
    """It can be restarted until it is over, and then its result stands."""

    cup: str
    policy = replace(
        _PART_OF_MORE,
        rewinds=False,
        hands_over=False,
        result_stands=True,
        autosaves=True,
        always_long=True,
    )

    def __post_init__(self) -> None:
        if self.cup not in CUPS:
            raise ValueError(f"there is no cup called {self.cup!r}")

    @property
    def title(self) -> str:
        return CUPS[self.cup].title


class GrandPrix(Format, frozen=True, tag="grand prix"):
    """The race of a weekend. In a career's round it `counts`."""

    counts: bool = False

    @property
    def policy(self) -> Policy:
        return _PART_OF_MORE.if_it_counts(self.counts)


class SessionRun(Format, frozen=True, tag="session run"):
    """One person's laps alone, in a weekend's practice or qualifying."""

    practice: bool
    counts: bool = False

    @property
    def policy(self) -> Policy:
        run = replace(_PART_OF_MORE, charts=False, recorded=False, sets_records=False)
        restarts = self.practice or not self.counts
        return replace(run.if_it_counts(self.counts), hands_over=False, restarts=restarts)


class ChartStint(Format, frozen=True, tag="chart stint"):
    """Laps of a charted race that are driven, or one of its fights."""

    whole: Format
    fight: bool = False

    @property
    def policy(self) -> Policy:
        stint = replace(self.whole.policy, autosaves=False, follows_map=False)
        if self.fight:
            return replace(stint, rewinds=False, hands_over=False, charts=False, sets_records=False)
        return stint


class SchoolLesson(Format, frozen=True, tag="lesson"):
    number: int
    """Lessons count from 0."""
    policy = replace(_FOR_NO_RECORD, rewinds=False, hands_over=False, orders=False)

    def start(self, course: Course, setup: Setup, roster: BotRoster) -> Race:
        """Each try has the next seed, and so new dice."""
        return staged(course, LESSONS[self.number], replace(setup, seed=setup.seed + 1))

    def trim(self, race: Race, controls: Controls) -> Controls:
        if (lesson := LESSONS[self.number]).under_fire:
            keep_gunman_behind(race)
        return held_back(race, lesson, controls)


class TourRace(Format, frozen=True, tag="tour event"):
    """It is short, so it is tried again rather than saved. Nothing but the player may earn it."""

    event: TourEvent

    @property
    def policy(self) -> Policy:
        puzzle = self.event.kind is EventKind.PUZZLE
        own_work = replace(_PART_OF_MORE, rewinds=False, hands_over=False, charts=False)
        return replace(
            own_work, saves=False, sets_records=False, orders=puzzle, real_time=not puzzle
        )

    def start(self, course: Course, setup: Setup, roster: BotRoster) -> Race:
        return start_event(self.event, course, setup)

    def attempt(self, race: Race) -> Attempt:
        return Attempt(self.event, race)


SavedFormat = QuickRace | TimeTrial | CupRace
"""The formats that a saved race may name. A weekend's file holds the weekend instead."""
QUICK_RACE = QuickRace()


def solo_setup(
    course: Course,
    car: CarSpec,
    weather: Weather = Weather.DRY,
    time: TimeOfDay | None = None,
    rules: HouseRules = DEFAULT,
) -> Setup:
    """A time trial has no end, no weapons, no damage and no wear."""
    alone = garage_setup(course, car)
    rules = replace(rules, damage=0.0, wear=0.0)
    return replace(
        alone, laps=MAX_LAPS, weapons=False, rules=rules, weather=weather, time=time or course.time
    )


def garage_setup(course: Course, car: CarSpec, rules: HouseRules = DEFAULT) -> Setup:
    seats = [Seat(car)]
    return line_up(
        course,
        [car],
        [Level.ROOKIE],
        seed=0,
        count=1,
        laps=TEST_DRIVE_LAPS,
        seats=seats,
        rules=rules,
    )
