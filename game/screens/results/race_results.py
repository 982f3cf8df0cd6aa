"""What the results screen says of a race of cars, driven or charted."""

import math
from collections.abc import Sequence

from game.profile.lap_recorder import BestLapRecorder
from game.screens.results.podium import Podium
from game.screens.results.screen import Report, Summary
from game.screens.results.table import Cell, ResultsTable, driver_row, driver_titles
from maps.course import Course
from race.match.match import Match
from race.setup import Setup
from race.timing.results import Result
from rules.points import points_for
from sprites.palette import ACCENT, CYAN, GREEN, MUTED, PURPLE, RED, Colour
from sprites.wording import counted, lap_time, ordinal

COLUMNS = {"GRID": 400, "TIME": 536, "BEST LAP": 648}
FIGHT_COLUMNS = {"GRID": 380, "KILLS": 425, "WRECKS": 486, "TIME": 564, "BEST LAP": 648}
GRAND_PRIX_COLUMNS = {"GRID": 388, "STOPS": 442, "TIME": 548, "PEN": 598, "PTS": 646}


def race_report(
    course: Course,
    setup: Setup,
    results: Sequence[Result],
    people: Sequence[int],
    remark: tuple[str, Colour],
) -> Report:
    """`remark` is for a lone person who has finished."""
    rows, fought = [], any(result.wrecks for result in results)
    for result in results:
        fastest = result is _quickest(results)
        best = Cell(lap_time(result.best_lap), fastest, PURPLE if fastest else None)
        tally = Cell(str(result.kills or ""), True, CYAN), Cell(str(result.wrecks or ""), True, RED)
        cells = Cell(str(result.grid)), *tally * fought, _time(result, results[0]), best
        rows.append(driver_row(result.position, setup.entrants[result.index], *cells))
    table = ResultsTable(driver_titles(setup.entrants), FIGHT_COLUMNS if fought else COLUMNS, rows)
    summary = _summary(results, people, remark)
    return Report("Results", race_title(course, setup), table, _podium(setup, results), summary)


def grand_prix_report(
    title: str, course: Course, setup: Setup, results: Sequence[Result]
) -> Report:
    """It has stops, penalties and points."""
    rows = []
    for result in results:
        cells = (
            Cell(str(result.grid)),
            Cell(str(result.pit_stops)),
            _time(result, results[0]),
            Cell(f"{result.penalty:g} s" if result.penalty else "", colour=RED),
            Cell(str(_points(result) or ""), True, ACCENT),
        )
        rows.append(driver_row(result.position, setup.entrants[result.index], *cells))
    table = ResultsTable(driver_titles(setup.entrants), GRAND_PRIX_COLUMNS, rows)
    points = sum(_points(result) for result in results if result.index in setup.seats)
    scored = f"{counted(points, 'point')}. " if points else ""
    summary = _summary(results, setup.seats, (scored + _fastest_lap(results), MUTED))
    return Report(title, race_title(course, setup), table, _podium(setup, results), summary)


def race_title(course: Course, setup: Setup) -> str:
    return f"{course.title}, {counted(setup.laps, 'lap')}"


def lap_remark(match: Match, best_laps: BestLapRecorder) -> tuple[str, Colour]:
    """What the race has done to a person's best lap."""
    old_s, new_s = best_laps.old_best_s, best_laps.new_best_s
    if new_s:
        gain = f" ({old_s - new_s:.3f} s quicker)" if old_s else ""
        return f"New personal best: {lap_time(new_s)}{gain}", GREEN
    if not match.official:
        return "A rewind or a change of driver sets no record", MUTED
    if any(judge.slowed_laps for judge in match.judges.values()):
        return "A slowed lap sets no personal best", MUTED
    return f"Your personal best is {lap_time(old_s)}" if old_s else "", MUTED


def _podium(setup: Setup, results: Sequence[Result]) -> Podium:
    finishers = [setup.entrants[each.index] for each in results if each.status == "finished"]
    return Podium.of_drivers(finishers, setup.seed)


def _summary(
    results: Sequence[Result], people: Sequence[int], remark: tuple[str, Colour]
) -> Summary:
    own = [result for result in results if result.index in people]
    who_won = f"{results[0].driver} wins" if results[0].time else "Nobody finished"
    if len(own) > 1:
        came = [(e.driver, ordinal(e.position) if e.status == "finished" else "Out") for e in own]
        return Summary(who_won, people=came)
    if not own:
        return Summary(who_won, _fastest_lap(results))
    reason = own[0].reason
    return Summary(_verdict(own[0]), *((reason.capitalised, MUTED) if reason else remark))


def _verdict(own: Result) -> str:
    if own.status != "finished":
        return "You did not finish"
    if own.position == 1:
        return "You win!"
    gained = own.grid - own.position
    climb = f", up {counted(gained, 'place')}" if gained > 0 else ""
    return f"You came {ordinal(own.position)}{climb}"


def _time(result: Result, winner: Result) -> Cell:
    if result.time is None or winner.time is None:
        return Cell(result.status.capitalize(), True, RED)
    if laps := winner.laps - result.laps:
        return Cell(f"+{counted(laps, 'lap')}", True)
    gap = f"+{result.time - winner.time:.3f}"
    return Cell(lap_time(result.time) if result is winner else gap, True)


def _points(result: Result) -> int:
    return points_for(result.position if result.status == "finished" else None)


def _quickest(results: Sequence[Result]) -> Result:
    return min(results, key=lambda result: result.best_lap or math.inf)


def _fastest_lap(results: Sequence[Result]) -> str:
    best = _quickest(results)
    return f"Fastest lap: {best.driver}, {lap_time(best.best_lap)}"
