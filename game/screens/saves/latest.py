"""What Continue on the title screen leads to: the save, cup or career that was played last."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from game.profile.saves import AUTOSAVE, saves
from game.shell import Shell
from race.cup import CUPS
from race.season import files


class Unfinished(NamedTuple):
    played_s: float
    """When it was last played, in seconds since 1970."""
    name: str
    resume: Callable[[], None]


def latest(shell: Shell) -> Unfinished | None:
    shell.cups.refresh()
    return max(_unfinished(shell), key=lambda each: each.played_s, default=None)


def _unfinished(shell: Shell) -> Iterator[Unfinished]:
    for path, written_s in list(saves().items())[:1]:
        name = path.stem.removeprefix(f"{AUTOSAVE}, ")
        yield Unfinished(written_s, name, partial(shell.go.saved_game, path))
    for cup, shared in ((cup, shared) for cup in CUPS for shared in (False, True)):
        run = shell.cups.value.to_resume(cup, shared=shared)
        if run and run.specs:
            name = f"{CUPS[cup].title}, race {len(run.rounds) + 1} of {len(run.cup(cup).maps)}"
            yield Unfinished(run.played_s, name, partial(shell.go.cup, cup, run))
    if career := files.last_played():
        slot = career.slot
        yield Unfinished(career.saved_at, f"Career, {slot.name}", partial(shell.go.career, slot))
