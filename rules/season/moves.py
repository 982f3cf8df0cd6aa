"""Every choice in a career. Teams, people and cars are named by their ids."""

from typing import Annotated, Literal

from msgspec import Struct

from rules.cars.design import Design, Paint
from rules.damage.condition import Condition
from rules.season.figures import Ambition, Wealth
from store.vetting import Bounds

Money = Annotated[int, Bounds(-1e12, 1e12)]

Status = Literal["finished", "retired", "destroyed", "absent"]
"""An absent car was entered and did not start."""


class TeamMove(Struct, frozen=True):
    team: int


class Build(TeamMove, frozen=True):
    design: Design
    hurry: int = 0
    """Added to the roll for the time, and paid for first."""


class Modify(TeamMove, frozen=True):
    car: int
    design: Design
    hurry: int = 0


class SellCar(TeamMove, frozen=True):
    car: int


class Develop(TeamMove, frozen=True):
    """One more step of development."""


class Sign(TeamMove, frozen=True):
    """Change to another of this winter's sponsors."""

    ambition: Ambition


class BuyGear(TeamMove, frozen=True):
    kit: str = "racing"


class Recruit(TeamMove, frozen=True):
    """A newcomer made to order, in winter. A skill left out is the least for the role."""

    role: Literal["driver", "gunner"] = "driver"
    driving: int | None = None
    gunnery: int | None = None
    gloc: int | None = None


class HirePitCrew(TeamMove, frozen=True):
    skill: int = 0


class Bid(TeamMove, frozen=True):
    """A bid for someone on the market. The first bid opens the auction."""

    person: int
    amount: int


class Pass(TeamMove, frozen=True):
    until_race: bool = False
    """Stay out of other teams' auctions until the next race."""


class SellStaff(TeamMove, frozen=True):
    person: int


class PaySalary(TeamMove, frozen=True):
    person: int | None = None
    """None pays everyone."""


class Release(TeamMove, frozen=True):
    person: int


class Treat(TeamMove, frozen=True):
    """A week off a stay in hospital."""

    person: int


class BuyClone(TeamMove, frozen=True):
    person: int


class Offer(TeamMove, frozen=True):
    """Whichever of the two teams owns `item` is the seller, and the other pays `price`."""

    other: int
    terms: Literal["transfer", "loan", "car"]
    item: int
    price: Money
    rounds: int = 1
    """How many rounds a loan lasts."""


class Accept(TeamMove, frozen=True):
    pass


class Decline(TeamMove, frozen=True):
    pass


class Entry(Struct, frozen=True):
    car: int
    driver: int
    gunner: int | None = None


class Enter(TeamMove, frozen=True):
    """Ends the turn. It buys any gear that the crews lack."""

    entries: tuple[Entry, ...]
    spare: int | None = None


class SitOut(TeamMove, frozen=True):
    """Ends the turn."""


class Retire(TeamMove, frozen=True):
    pass


class Rename(TeamMove, frozen=True):
    what: Literal["team", "person", "car"]
    name: str
    item: int | None = None


class Repaint(TeamMove, frozen=True):
    livery: Paint


class HandOver(TeamMove, frozen=True):
    """Hand a team to a person, or to the AI."""

    player: bool


class Run(Struct, frozen=True):
    """The weekend of one of `entries.starters`."""

    starter: int
    """Its place in that list."""
    status: Status
    place: int | None = None
    """Its place in the race's order, from 1. Only a car that finished scores."""
    condition: Condition | None = None
    """The condition of the car that it raced, at the end. None means unharmed."""
    qualifying: Condition | None = None
    """The condition of the car that it entered, after qualifying."""
    in_spare: bool = False
    grid: int | None = None
    fine: int = 0
    crew_rolled: bool = False
    kills: int = 0
    fastest_lap: bool = False


class FinishRound(Struct, frozen=True):
    runs: tuple[Run, ...]
    """One for each starter, in any order."""


class Founder(Struct, frozen=True):
    """A new team. With no name or livery, it is given them."""

    wealth: Wealth = "poor"
    name: str | None = None
    player: bool = True
    livery: Paint | None = None


class NextYear(Struct, frozen=True):
    founders: tuple[Founder, ...] = ()
    """They take free places on the grid, and AI teams take the rest."""


Move = TeamMove | FinishRound | NextYear
