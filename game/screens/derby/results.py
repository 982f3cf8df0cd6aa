"""How a derby went, for the results screen."""

from game.screens.derby.cards import draw_face, racing_colours
from game.screens.results.podium import Podium, Winner
from game.screens.results.screen import Report, Summary
from game.screens.results.table import Cell, ResultsTable, TableRow
from race.derby.race import DerbyRace
from race.derby.results import classify
from race.timing.results import Result
from rules.cars.spec import Livery
from sprites.wording import counted

COLUMNS = {"GRID": 420, "BEST LAP": 520, "TURNS": 648}
UNFINISHED = {"destroyed": "Knocked out", "retired": "Timed out"}


def derby_report(race: DerbyRace) -> Report:
    def winner(car: int) -> Winner:
        name = race.play.animal(car).name
        return Winner(
            name, lambda page, area: draw_face(page, race, car, area.move_to(height=area.w))
        )

    finishers, rows = (
        race.state.finishers,
        [_row(race, each) for each in classify(race.setup, race.play)],
    )
    return Report(
        "The animal derby",
        f"{race.course.title}, {counted(race.setup.laps, 'lap')}",
        ResultsTable(("ANIMAL", "PLAYED BY"), COLUMNS, rows),
        Podium([winner(car) for car in finishers], race.setup.seed),
        Summary(f"{rows[0].name} wins!", rows[0].detail) if finishers else None,
    )


def _row(race: DerbyRace, result: Result) -> TableRow:
    car, laps_down = result.index, race.setup.laps - result.laps
    turns = UNFINISHED.get(result.status, result.time)
    if result.status == "finished" and laps_down:
        turns = f"+{counted(laps_down, 'lap')}"
    cells = [Cell(str(result.grid)), Cell(str(result.best_lap or "-")), Cell(str(turns), True)]
    colour, own = racing_colours(race)[car], not race.setup.seats[car].level
    name, livery = race.play.animal(car).name, Livery(colour, colour)
    return TableRow(str(result.position), name, race.played_by(car), livery, own, cells)
