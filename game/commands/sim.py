"""`hairpin sim`: AI against AI, with no window."""

from typing import TYPE_CHECKING

from game.commands import options
from game.commands.output import JsonOption, print_json, print_table, say
from sprites.wording import lap_time

if TYPE_CHECKING:
    from race.race import Race


def sim(
    map_: options.MapArgument = None,
    laps: options.LapsOption = None,
    cars: options.CarsOption = None,
    seed: options.SeedOption = None,
    car: options.CarOption = None,
    ai: options.AiOption = None,
    tyres: options.TyresOption = None,
    telemetry: options.TelemetryOption = None,
    json: JsonOption = False,
) -> None:
    """Race AI against AI with no window, as fast as it goes."""
    from rich.console import Console
    from rich.progress import Progress

    from race.race import Race
    from race.simulate import run, summary
    from race.telemetry import recording

    race = Race(
        *options.prepare(map_, laps=laps, cars=cars, seed=seed, car=car, ai=ai, tyres=tyres)
    )
    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=json or not console.is_terminal)
    with recording(race, telemetry), bar:
        task = bar.add_task("Racing", total=1.0)
        counts = run(race, lambda share: bar.update(task, completed=share))
    if json:
        print_json(summary(race, counts))
    else:
        _print_results(race)
        shown = ("overtake", "contact", "crash", "recovery")
        say(", ".join(f"{kind}: {counts[kind]}" for kind in shown))


def _print_results(race: "Race") -> None:
    print_table(
        f"{race.course.title}, {race.setup.laps} laps, seed {race.setup.seed}",
        (">Pos", "Driver", "Car", "AI", ">Grid", ">Laps", ">Time", ">Best lap"),
        (
            (
                result.position,
                result.driver,
                result.car,
                result.ai,
                result.grid,
                result.laps,
                result.status if result.time is None else lap_time(result.time),
                "" if result.best_lap is None else lap_time(result.best_lap),
            )
            for result in race.results()
        ),
    )
