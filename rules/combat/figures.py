"""The combat tables, typed. The figures are in combat.toml."""

from rules.cars.parts import Row
from rules.tables import load_table

TURN_S = 1.0


class _ToHit(Row, frozen=True):
    point_blank: int
    range_step_inches: float
    speed: tuple[tuple[int, int], ...]
    stopped: int
    stopped_under_mph: float
    end_on: int
    glancing: int
    top: int
    pod: int
    sloped: int
    tyre: int
    slick: int
    sustained: tuple[int, ...]
    bad_road: int
    compensator: int
    guided_needs: int
    skid: tuple[tuple[float, int], ...]
    fishtail: tuple[tuple[float, int], ...]


class _Lasers(Row, frozen=True):
    battery: int
    drain: dict[str, int]
    pulse_per_die: int


class _LiningUp(Row, frozen=True):
    modifiers: tuple[int, ...]
    within_m: float
    wider_per_m: float
    tracks_within_degrees: float
    weaver_x: float
    takes_s: float
    lost_in_s: float


class _Swerve(Row, frozen=True):
    modifier: int
    skid: int
    full_skid: float
    sharp: tuple[float, float]
    forgets_s: float
    fades_s: float
    habit_s: float
    answer_s: float
    expected: tuple[float, float]


class _Unsettled(Row, frozen=True):
    loses_mph: float
    most_share: float
    lasts_s: float
    protected_s: float
    force: tuple[float, ...]


class _Figures(Row, frozen=True):
    lining_up: _LiningUp
    swerve: _Swerve
    unsettled: _Unsettled
    to_hit: _ToHit
    lasers: _Lasers


_FIGURES = load_table(__file__, "combat.toml", _Figures)
TO_HIT, LASERS = _FIGURES.to_hit, _FIGURES.lasers
LINING_UP, SWERVE, UNSETTLED = _FIGURES.lining_up, _FIGURES.swerve, _FIGURES.unsettled
