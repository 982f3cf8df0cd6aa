"""Everything that a career holds. Only `play.apply` changes it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from rules.cars.design import Design, Paint
from rules.dice import Dice
from rules.house import DEFAULT, HouseRules
from rules.phrases import Phrase
from rules.season.figures import FIGURES, LIMITS, Ballast, Role, Skill, Talent, Wealth, price_of
from rules.season.moves import Entry, Money, Offer, Status
from rules.weather import Weather

Count = Annotated[int, Meta(ge=0)]
Place = Annotated[int, Meta(ge=1, le=2 * LIMITS.most_teams)]
Sum = Annotated[Money, Meta(ge=0)]
LedgerKind = Literal[
    "funding", "sponsors", "prize", "fine", "car", "modification", "hurry", "staff", "gear",
    "salary", "treatment", "clone", "sale", "deal", "development",
]  # fmt: skip
Topic = Literal["team", "money", "car", "staff", "health", "auction", "deal", "race", "title"]


class LedgerEntry(Struct, frozen=True, omit_defaults=True):
    """One line of a ledger. Income is positive."""

    week: Count
    kind: LedgerKind
    amount: Money
    note: Phrase | None = None
    deal: int | None = None
    """The number that it shares with the other team's line."""


class News(Struct, frozen=True):
    year: int
    week: Count
    topic: Topic
    team: int | None
    text: Phrase


class Record(Struct, omit_defaults=True):
    """The record of a whole career. A team's counts each of its cars."""

    entries: Count = 0
    starts: Count = 0
    wins: Count = 0
    podiums: Count = 0
    poles: Count = 0
    fastest_laps: Count = 0
    points: Count = 0
    kills: Count = 0
    write_offs: Count = 0
    deaths: Count = 0
    titles: Count = 0


class Staff(Struct, omit_defaults=True):
    """A driver, a gunner or a whole pit crew."""

    id: int
    name: str
    role: Role
    talent: Talent
    team: int | None
    """The employer. With none, they are on the market."""
    record: Record
    experience: dict[Skill, Count] = {}
    """Points toward each skill's next level."""
    lent_to: int | None = None
    loan_rounds: Count = 0
    fit_week: Count = 0
    """The first week in which they can race."""
    treatable_weeks: Count = 0
    clone: bool = True
    unpaid: bool = False
    """This year's salary is due."""
    refundable: bool = False
    """Hired new this winter."""
    fate: Literal["died", "left"] | None = None

    @property
    def value(self) -> int:
        return price_of(self.role, self.talent)

    @property
    def races_for(self) -> int | None:
        return self.team if self.lent_to is None else self.lent_to


class TeamCar(Struct, omit_defaults=True):
    id: int
    name: str
    design: Design
    ready_week: Count = 0
    barred: bool = False
    """It has passed between teams, so it can never race."""
    refundable: bool = False
    """Bought this winter, and not changed since."""

    @property
    def two_seater(self) -> bool:
        return len(self.design.crew) > 1


class Contract(Struct, frozen=True):
    """A year with a sponsor, whose goal is `count` finishes in the first `top`."""

    sponsor: str
    fee: Sum
    """It is paid in winter."""
    top: Place
    count: Annotated[int, Meta(ge=1, le=2 * LIMITS.rounds)]
    bonus: Sum
    fine: Sum
    """It is due at the end of the year, if the goal was missed."""


class Regulations(Struct, frozen=True):
    most_cid: Annotated[int, Meta(ge=1)] | None = None
    """A bigger engine has a restrictor."""
    ballast: Ballast | None = None
    """The cars that carry ballast."""
    ballast_lb: Annotated[int, Meta(ge=0, le=10_000)] = 0
    """What they carry, or the least weight that they are made up to."""


OPEN = Regulations()


class Team(Struct):
    id: int
    """Its place in `Career.teams`."""
    name: str
    wealth: Wealth
    livery: Paint
    player: bool
    """A person runs it."""
    founded: int
    money: Sum = 0
    owed: Count = 0
    """Fines that it has yet to pay. While it owes any, it has no money."""
    ledger: list[LedgerEntry] = []
    """This year's entries, from the opening balance. They add up to `money`."""
    accounts: dict[int, dict[LedgerKind, Money]] = {}
    """Each earlier year's ledger, summed by kind."""
    cars: list[TeamCar] = []
    cars_built: Count = 0
    gear: dict[str, Count] = {}
    """Sets of each kit."""
    entries: tuple[Entry, ...] = ()
    spare: int | None = None
    ready: bool = False
    """It has entered the next round, or is sitting it out."""
    bidding: bool = True
    """It is asked at auctions, until the next race."""
    offers_made: Count = 0
    record: Record = field(default_factory=Record)
    fate: Literal["bust", "retired"] | None = None
    last_year: int | None = None
    contract: Contract | None = None
    held_back: Sum = 0
    """What sponsors will take off the extra fee for a low place, as the team did not try."""
    development: Annotated[int, Meta(ge=0, le=100)] = 0
    """The steps that all of its cars have."""

    def car(self, car: int | None) -> TeamCar | None:
        return next((each for each in self.cars if each.id == car), None)


class Round(Struct, frozen=True):
    circuit: Annotated[str, Meta(min_length=1)]
    """A map's name or path."""
    week: Annotated[int, Meta(ge=1)]


class Options(Struct, frozen=True):
    """How every round is raced."""

    laps: Annotated[int, Meta(ge=1, le=200)] | None = None
    """None leaves it to each circuit."""
    weapons: bool = True
    weather: Weather | None = None
    """None leaves it to chance, round by round."""
    level: Annotated[str, Meta(pattern=r"^(rookie|club|pro|ace|[7-9][0-9]|100)\Z")] = "pro"
    """The AI's level, by name or as a pace."""
    rules: HouseRules = DEFAULT


class Placing(Struct, frozen=True, array_like=True):
    team: int
    driver: int
    place: Place | None
    """None unless it finished."""
    status: Status
    grid: Place | None


class Standing(Struct, frozen=True, array_like=True):
    position: Count
    """Those who tie on every count share a position."""
    id: int
    name: str
    points: Count
    wins: Count


class Year(Struct, frozen=True):
    year: int
    teams: tuple[Standing, ...]
    drivers: tuple[Standing, ...]


class Auction(Struct):
    person: int
    price: Sum
    leader: int
    bidders: list[int]
    """The other teams still in, the next to speak first."""


class Career(Struct):
    dice: Dice
    calendar: tuple[Round, ...]
    grid_teams: Annotated[int, Meta(ge=1, le=LIMITS.most_teams)]
    options: Options = Options()
    year: Annotated[int, Meta(ge=1)] = FIGURES.calendar.first_year
    week: Count = 0
    """The week of the round in hand, or else of the last one. It is 0 in winter."""
    phase: Literal["planning", "racing", "review"] = "planning"
    teams: list[Team] = []
    """Every team that there has ever been."""
    staff: dict[int, Staff] = {}
    """Everyone employed or on the market, by id."""
    former: dict[int, Staff] = {}
    """Those who were entered for a race, and have died or left."""
    auction: Auction | None = None
    offer: Offer | None = None
    results: list[tuple[Placing, ...]] = []
    """This year's rounds, each in finishing order."""
    history: list[Year] = []
    news: list[News] = []
    """The latest news, oldest first."""
    serial: Count = 0
    """The last number given to a person, a car or a deal."""
    regulations: tuple[Regulations, ...] = ()
    """This year's and next year's, if they change."""

    @property
    def in_force(self) -> Regulations:
        return self.regulations[0] if self.regulations else OPEN

    @property
    def round(self) -> int:
        """The next round's place in the calendar."""
        return len(self.results)

    @property
    def winter(self) -> bool:
        """Before the first race, when cars and staff are bought as by a new team."""
        return not self.results

    @property
    def race_week(self) -> int:
        """The week of the next round or, when the season is over, of the last."""
        return self.calendar[min(self.round, len(self.calendar) - 1)].week

    @property
    def active(self) -> list[Team]:
        return [team for team in self.teams if team.fate is None]

    @property
    def players(self) -> list[Team]:
        return [team for team in self.active if team.player]

    @property
    def market(self) -> list[Staff]:
        return [person for person in self.staff.values() if person.team is None]

    def employed(self, team: int) -> list[Staff]:
        """The team's staff, with those whom it has lent out."""
        return [person for person in self.staff.values() if person.team == team]

    def squad(self, team: int) -> list[Staff]:
        """Those who race for it, fit or not, with those whom it has borrowed."""
        return [person for person in self.staff.values() if person.races_for == team]

    def pit_crew(self, team: int) -> Staff | None:
        """The team's best pit crew, which does the work."""
        crews = (person for person in self.squad(team) if person.role == "pit crew")
        return max(crews, key=lambda crew: crew.talent.pit, default=None)

    def person(self, person: int) -> Staff:
        return self.staff.get(person) or self.former[person]

    def next_serial(self) -> int:
        self.serial += 1
        return self.serial

    def tell(self, topic: Topic, team: int | None, text: Phrase) -> None:
        self.news.append(News(self.year, self.week, topic, team, text))
