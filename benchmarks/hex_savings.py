"""One hex map, saved in every way that Tiled offers, must give the same facts and the same race.

python -m benchmarks.hex_savings [MAP.tmx]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.maps.canyons import generated_canyon
from tests.maps.tiled.saved_forms import WAYS, save_as
from tests.maps.trials import facts_and_race

RACE_S = 30


def main(source, folder):
    original = facts_and_race(source, RACE_S)
    differ = [
        way for way in WAYS if facts_and_race(save_as(way, source, folder), RACE_S) != original
    ]
    print(f"{len(WAYS) - len(differ)} of {len(WAYS)} ways agree bit for bit", *differ)
    return not differ


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        own = Path(sys.argv[1]) if sys.argv[1:] else None
        sys.exit(not main(own or generated_canyon(3).write(Path(scratch, "a.tmx")), Path(scratch)))
