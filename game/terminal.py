"""What commands print. People's text stays text: no markup, no terminal codes."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import msgspec
import typer

from store.errors import FileError

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def printable(text: object) -> str:
    return "".join(c if c.isprintable() else "?" for c in str(text))


def say(text: object = "") -> None:
    print(printable(text))


def complain(text: object) -> None:
    print(f"hairpin: {printable(text)}", file=sys.stderr)


def say_seed(seed: int) -> None:
    """It is printed at once, since a window is about to open."""
    print(f"seed {seed}", flush=True)


def progress_bar(*, hidden: bool = False) -> "Progress":
    """The bar shows on standard error, if that is a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    hidden = hidden or not console.is_terminal
    return Progress(console=console, transient=True, disable=hidden, redirect_stdout=False)


def print_json(value: object) -> None:
    print(json.dumps(msgspec.to_builtins(value), indent=2))


def print_fields(fields: Mapping[str, object]) -> None:
    for label, value in fields.items():
        say(f"  {label:<16}{value}")
    say()


def print_verdict(design: object, problems: Sequence[str]) -> None:
    say(f"{design} is illegal:" if problems else f"{design} is legal.")
    for problem in problems:
        say(f"  - {problem}")


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A column whose heading starts with `>` is aligned to the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(title=Text(printable(title)), title_justify="left", box=box.SIMPLE_HEAD)
    for column in columns:
        right = column[:1] == ">"
        table.add_column(column.lstrip(">"), justify="right" if right else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console().print(table)


def readable(
    paths: Iterable[Path], known: Mapping[str, Path], read: Callable[[Path], T]
) -> Iterator[tuple[str, T]]:
    """What to type for each file, and what it holds. A broken one is reported and left out."""
    names = {path: name for name, path in reversed([*known.items()])}
    for path in paths:
        try:
            yield names.get(path, str(path)), read(path)
        except FileError as error:
            complain(error)
