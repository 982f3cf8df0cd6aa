"""`hairpin tour`: list the events, and have the AI try for their medals."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from game.terminal import JsonOption, complain, print_json, print_table, progress_bar, readable
from store.errors import FileError
from store.names import find

app = typer.Typer(help="List and check the Tour's events, and your own.", no_args_is_help=True)

MEDALS = ("bronze", "silver", "gold")


@app.command("list")
def list_events(as_json: JsonOption = False) -> None:
    """The Tour's events in order, then your own, which have no tier."""
    from race.tour.catalogue import TIER_OF, known_events
    from race.tour.reading import read_event

    known = known_events()
    events = [
        {"name": name, "tier": TIER_OF.get(name), "kind": e.kind, "map": e.map, "title": e.title}
        | {"reverse": e.reverse, "medals": e.medals}
        for name, e in readable(known.values(), known, read_event)
    ]
    if as_json:
        print_json({"events": events})
    else:
        rows = [(e["name"], e["tier"] or "", e["kind"], e["map"], e["title"]) for e in events]
        print_table("The Tour", ("Name", ">Tier", "Kind", "Map", "Title"), rows)


@app.command()
def check(
    event: Annotated[
        str | None,
        typer.Argument(metavar="[EVENT]", help="A file, or a name from `tour list`. Default: all."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Whether the AI can earn each medal. It fails unless every gold is earned."""
    from race.tour.catalogue import known_events

    known = known_events()
    if event is None:
        checked, problems = _check_all([*known.items()], hidden=as_json)
    else:
        path = find(event, known, "event")
        name = next((name for name in known if known[name] == path), path.stem)
        checked, problems = [_check_one([(name, path)], 0)], []
    ok = not problems and all(each["gold"] for each in checked)
    for problem in problems:
        complain(problem)
    if as_json:
        print_json({"ok": ok, "events": checked, "problems": problems})
    else:
        columns = ("Name", "The AI's best", *map(str.title, MEDALS))
        print_table("The Tour", columns, map(_row, checked))
    if not ok:
        raise typer.Exit(1)


def _check_all(
    events: Sequence[tuple[str, Path]], *, hidden: bool
) -> tuple[list[dict[str, Any]], list[str]]:
    """What became of the events that could be played, and what is wrong with the rest."""
    from game.commands.workers import play_all

    results = play_all(partial(_check_one, events), range(len(events)))
    with closing(results), progress_bar(hidden=hidden) as bar:
        done = dict(bar.track(results, len(events), description="Checking"))
    ordered = [done[number] for number in sorted(done)]
    problems = [each for each in ordered if isinstance(each, str)]
    return [each for each in ordered if not isinstance(each, str)], problems


def _check_one(events: Sequence[tuple[str, Path]], number: int) -> dict[str, Any]:
    from maps.catalogue import known_maps, load_course
    from maps.direction import with_direction
    from race.tour.ai_attempts import best_by_ai
    from race.tour.catalogue import TIER_OF
    from race.tour.reading import read_event
    from race.tour.starting import setup_of

    name, path = events[number]
    event = read_event(path)
    try:
        course = load_course(with_direction(str(known_maps()[event.map]), event.reverse))
    except FileError as error:
        raise FileError(path, error.brief, "map") from error
    best = best_by_ai(event, course, setup_of(event, course, path))
    earned = {medal.label: medal <= best.medal for medal in event.targets.medals}
    facts = {"name": name, "tier": TIER_OF.get(name), "kind": event.kind, "map": event.map}
    note = best.verdict.words if best.verdict else ""
    return facts | earned | {"score": best.score, "medals": event.medals, "note": note}


def _row(checked: dict[str, Any]) -> list[object]:
    marks = (f"{'yes' if checked[m] else 'NO'} ({getattr(checked['medals'], m):g})" for m in MEDALS)
    score = "none" if checked["score"] is None else f"{checked['score']:g}"
    return [checked["name"], f"{score} {checked['note']}", *marks]
