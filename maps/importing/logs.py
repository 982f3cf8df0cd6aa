"""From a GPS log, or any line that is not one clean lap, to one that is."""

from pathlib import Path

import numpy as np
from scipy.spatial import KDTree

from maps.geometry.shapes import as_xy, distances_along
from maps.importing import lap
from maps.importing.log_lap import (
    LONGEST_LOG_M,
    SAME_ROAD_M,
    STEP_M,
    Cut,
    Trail,
    cut_lap,
    headings_of,
    trail_of,
    without_wild_fixes,
)
from maps.importing.notes import Tell
from maps.importing.smoothing import Doubt, fitted_lap, noise_of
from maps.importing.spurs import without_spurs
from maps.importing.survey import Survey
from maps.road.centre_line import MIN_LAP_M
from maps.road.route import Route
from rules.arrays import Flags, Points
from store.errors import FileError

PLANNED = Doubt(1.0, 0.5)
WANDERING = Doubt(2.5, 0.15)
"""A phone smooths its fixes, so they show little noise, but they wander together."""
LONGEST_STEP_M = 30.0
"""A longer step is a straight, and gets points along it."""
SPUR_WIDTH_M = 12.0
TOLD_M = 25.0
"""Whatever is left out is mentioned if it is longer than this."""
MOST_FIXES = 12_000
MOST_PASSES = 5
DROPOUT_M = 150.0


def one_pass(log: Survey, source: Path, tell: Tell) -> Points:
    """The log's own points for one lap."""
    fixes = _fixes_of(log)
    trail, cut = _cut(trail_of(fixes, noise_of(fixes)), source)
    tell("One lap was cut from the log, and its points are kept as they are.")
    return fixes[trail.fixes[cut.first] : trail.fixes[cut.last] + 1]


def smooth_lap(log: Survey, source: Path, tell: Tell, *, any_length: bool) -> Points:
    """The lap that all of the log's passes make. It starts where the log first joins it."""
    logged = _fixes_of(log)
    logged = logged[distances_along(logged) < LONGEST_LOG_M]
    noise_m, fixes = noise_of(logged), _filled_in(logged)
    whole = trail_of(fixes, noise_m)
    trail, cut = _cut(whole, source)
    ring = Route.evenly(trail.points[cut.first : cut.last + 1], STEP_M).points
    ring = ring[without_spurs(ring, STEP_M, SPUR_WIDTH_M, closed=True)]
    if len(ring) * STEP_M < MIN_LAP_M:
        raise FileError(source, lap.THERE_AND_BACK)
    if not any_length:
        lap.check_length(ring, source)
    used = np.flatnonzero(_is_on(ring, fixes))[:MOST_FIXES]
    samples = np.searchsorted(whole.fixes, used).clip(max=len(whole.points) - 1)
    passes = _is_on(ring, whole.points[: samples[-1]]).sum() / len(ring)
    doubt = _doubt(noise_m, passes, recorded=log.recorded)
    ring = fitted_lap(ring, fixes[used], headings_of(whole.points)[samples], doubt)
    _tell_changes(whole, trail, ring, cut.gap_m, tell)
    if log.recorded:
        _tell_dropout(logged, ring, tell)
    if log.recorded or noise_m:
        tell("The GPS noise was smoothed out.")
    return np.roll(ring, -int(np.abs(ring - fixes[used[0]]).argmin()))


def _fixes_of(log: Survey) -> Points:
    """A planned route has no wild points, however far apart its corners are."""
    return without_wild_fixes(log.points) if log.recorded or noise_of(log.points) else log.points


def _cut(whole: Trail, source: Path) -> tuple[Trail, Cut]:
    """The trail without its spurs, and the lap in that."""
    kept = without_spurs(whole.points, STEP_M, SPUR_WIDTH_M, closed=False)
    trail = Trail(whole.points[kept], whole.fixes[kept])
    if cut := cut_lap(trail, may_stop_short=True):
        return trail, cut
    if len(whole.points) * STEP_M < MIN_LAP_M:
        raise FileError(source, f"the log covers less than {MIN_LAP_M:.0f} m, the least for a lap")
    if len(kept) < len(whole.points) / 2:
        raise FileError(source, lap.THERE_AND_BACK)
    cause = f"the line ends {abs(whole.points[-1] - whole.points[0]):,.0f} m from its start"
    remedy = "take a route that ends where it began"
    raise FileError(source, f"{cause} and never comes round, so it is not a whole lap; {remedy}")


def _filled_in(fixes: Points) -> Points:
    parts = np.abs(np.diff(fixes))
    parts = np.where(parts > LONGEST_STEP_M, parts // STEP_M, 1)
    places = np.append(0, parts.cumsum())
    return np.interp(np.arange(places[-1] + 1), places, fixes)


def _doubt(noise_m: float, passes: float, *, recorded: bool) -> Doubt:
    """The noisier single fixes are, the less of their error they share. Passes share none."""
    if not (noise_m or recorded):
        return PLANNED
    own = min(noise_m / WANDERING.error_m, 1) ** 2
    thickest = WANDERING.fixes_per_m + own * (PLANNED.fixes_per_m - WANDERING.fixes_per_m)
    return Doubt(max(noise_m, WANDERING.error_m), thickest * np.clip(passes, 1, MOST_PASSES))


def _is_on(ring: Points, places: Points) -> Flags:
    apart_m, _ = KDTree(as_xy(ring)).query(as_xy(places), distance_upper_bound=SAME_ROAD_M)
    return np.asarray(np.isfinite(apart_m))


def _tell_dropout(fixes: Points, ring: Points, tell: Tell) -> None:
    steps_m = np.abs(np.diff(fixes))
    longest_m = steps_m[_is_on(ring, (fixes[1:] + fixes[:-1]) / 2)].max(initial=0)
    if longest_m > max(DROPOUT_M, 20 * np.median(steps_m)):
        tell(f"The log has no points for {longest_m:,.0f} m, which is taken for a straight.")


def _tell_changes(whole: Trail, trail: Trail, ring: Points, gap_m: float, tell: Tell) -> None:
    on_lap_m = _is_on(ring, trail.points).sum() * STEP_M
    if (laps := on_lap_m / lap.polygon_length_m(ring)) > 1.15:
        tell(f"The log goes round {round(laps, 1):g} times, and one lap was made from it all.")
    if (away_m := len(whole.points) * STEP_M - on_lap_m) > TOLD_M:
        tell(lap.left_out(away_m))
    if gap_m > TOLD_M:
        tell(f"The log stops {gap_m:.0f} m short of its start, and a straight closes the lap.")
