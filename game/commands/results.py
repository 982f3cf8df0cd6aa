"""The tables that `sim` prints for a race of cars, driven or charted."""

from collections.abc import Sequence
from typing import Any

from game.terminal import print_table, say
from sprites.wording import counted, lap_time

Summary = dict[str, Any]


def print_results(title: str, summary: Summary, events: Sequence[str]) -> None:
    results = summary["results"]
    print_table(
        f"{title}, {counted(summary['laps'], 'lap')}, seed {summary['seed']}",
        (">Pos", "Driver", "Car", "AI", ">Grid", ">Laps", ">Time", ">Best lap"),
        (
            (
                *(result[key] for key in ("position", "driver", "car", "ai", "grid", "laps")),
                result["status"] if result["time"] is None else lap_time(result["time"]),
                "" if result["best_lap"] is None else lap_time(result["best_lap"]),
            )
            for result in results
        ),
    )
    for result in results:
        if result["reason"]:
            say(f"{result['driver']}: {result['reason']}")
    say(", ".join(f"{kind}: {summary['events'].get(kind, 0)}" for kind in events))


def print_races(title: str, summaries: list[Summary]) -> None:
    print_table(
        f"{title}, {counted(summaries[0]['laps'], 'lap')}",
        (">Seed", "First", "Car", ">Finished", ">Contacts", ">Hits"),
        (
            (
                summary["seed"],
                summary["results"][0]["driver"],
                summary["results"][0]["car"],
                sum(result["status"] == "finished" for result in summary["results"]),
                summary["events"]["contact"],
                summary["events"]["hit"],
            )
            for summary in summaries
        ),
    )
