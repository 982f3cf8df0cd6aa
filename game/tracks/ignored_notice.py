"""Tells whoever starts a race what the game ignores in its map."""

import re
from typing import TYPE_CHECKING

from game.terminal import complain
from maps.course import Course

if TYPE_CHECKING:
    from game.ui.messages import Messages

MOST_PRINTED = 10


def tell_ignored(course: Course, messages: "Messages | None" = None, *, low: bool = False) -> None:
    """The terminal gets a line for each thing, and the window one message for them all."""
    name, ignored = course.path.name, course.ignored
    for text in ignored[:MOST_PRINTED]:
        complain(f"{name}: {text}")
    if more := len(ignored[MOST_PRINTED:]):
        complain(f"{name}: `hairpin map check` lists {more} more")
    if ignored and messages:
        rest = f" (`hairpin map check` lists {len(ignored) - 1} more)" if ignored[1:] else ""
        messages.add(re.sub("`(.*?)`", r"“\1”", f"{name}: {ignored[0]}{rest}"), low=low)
