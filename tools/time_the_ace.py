"""Writes the ace's lap times on the shipped maps, from which their medals follow.

python -m tools.time_the_ace [--afresh]

A time that is there already stays, so that nobody loses a medal, unless `--afresh` is given.
"""

import sys

from game.profile.map_medals import SHIPPED_TIMES, medals_of
from maps.catalogue import EASIEST_FIRST, load_course
from maps.direction import with_direction
from race.match.formats import solo_setup
from race.medals.ace_lap import AceLap
from rules.typed_toml import read_table
from store.files import write_bytes

HEADING = "# The ace's lap in seconds, by record key. `python -m tools.time_the_ace` writes it.\n"


def main(*, afresh: bool) -> None:
    known, lines = {} if afresh else read_table(SHIPPED_TIMES), [HEADING]
    for name in (with_direction(each, back) for each in EASIEST_FIRST for back in (False, True)):
        medals = medals_of(course := load_course(name))
        if (lap_s := known.get(medals.keys[0])) is None:
            (ace := AceLap(course, solo_setup(course, medals.car))).drive()
            assert ace.best, f"the ace cannot get round {name}"
            lap_s = ace.best.seconds
        lines.append(f"{medals.keys[0]} = {lap_s:.3f}  # {name}\n")
    write_bytes(SHIPPED_TIMES, "".join(lines).encode())


if __name__ == "__main__":
    main(afresh="--afresh" in sys.argv)
