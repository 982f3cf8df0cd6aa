"""The lap chart's tables, from lapchart.toml."""

from enum import StrEnum

from rules.cars.parts import Row
from rules.tables import load_table


class Pace(StrEnum):
    NORMAL = "normal"
    PUSH = "push"
    FLAT_OUT = "flat-out"

    @property
    def label(self) -> str:
        return self.value.replace("-", " ")


class Rating(Row, frozen=True):
    divisor: int
    lowest_class: int
    lost_class: int


class PaceFigures(Row, frozen=True):
    times: float
    modifier: int
    tyres: float
    to_pass: int


class ControlRow(Row, frozen=True):
    total: int
    name: str
    loses: tuple[int, int] = (0, 0)
    tyres: int = 0
    brakes: int = 0
    underbody: bool = False
    no_rating: bool = False
    out: bool = False


class Control(Row, frozen=True):
    rain: tuple[int, ...]
    balanced_loss: float
    tyres: tuple[tuple[int, int], ...]
    rows: tuple[ControlRow, ...]


class Pits(Row, frozen=True):
    per_second: int
    lane: int


class WetFigures(Row, frozen=True):
    slicks: float
    rain_tyres: float


class Fights(Row, frozen=True):
    within: int
    yielding: int
    beaten_behind: int
    ranges: tuple[float, ...]
    pass_needs: int
    rating_per_point: int
    most_for_rating: int
    outguns: int
    ram_mph_per_pip: int


class Dogfights(Row, frozen=True):
    ranges: tuple[float, ...]
    hit_inches: int
    hit_to_pass: int


class Crashes(Row, frozen=True):
    skid: int
    off_the_road: int
    spin: int
    beached: int
    beached_mph: float


class SafetyCarFigures(Row, frozen=True):
    out_up_to: int
    laps: int
    lap_time: float
    gap: int
    use: float


class Figures(Row, frozen=True):
    inches_per_mile: int
    rating: Rating
    paces: dict[Pace, PaceFigures]
    control: Control
    pits: Pits
    wet: WetFigures
    fights: Fights
    dogfights: Dogfights
    crashes: Crashes
    safety_car: SafetyCarFigures


FIGURES = load_table(__file__, "lapchart.toml", Figures)
