"""Twelve legal F1 designs that differ as much as racing cars do."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from rules.cars.design import Armour, Design, Engine, Tank, Wings
from rules.season import suggestions
from tests.rules.season.careers import STOCK


def _read(path):
    return msgspec.toml.decode(Path(path).read_bytes(), type=Design)


UNARMED = _read(Path(__file__).parents[1] / "tests/data/faults/car-unarmed.toml")
PRIVATEER = _read(Path(suggestions.__file__).with_name("privateer.toml"))
FERRARI, JORDAN, ARROWS = STOCK["ferrari"], STOCK["jordan"], STOCK["arrows"]
TUNED = FERRARI.engine.mods
DESIGNS = [
    UNARMED,
    FERRARI,
    PRIVATEER,
    JORDAN,
    ARROWS,
    STOCK["bar"],
    replace(
        PRIVATEER,
        name="Terrier",
        body="f1-long",
        engine=FERRARI.engine,
        tank=Tank("economy", 50),
        weapons=(),
        crew=UNARMED.crew,
        armour=UNARMED.armour,
    ),
    STOCK["ford"],
    replace(UNARMED, name="Slippery", wings=Wings()),
    replace(
        FERRARI,
        name="Miser",
        engine=Engine(350, "extra-light", TUNED),
        tank=Tank("economy", 38),
        weapons=PRIVATEER.weapons,
        crew=PRIVATEER.crew,
    ),
    replace(
        PRIVATEER,
        name="Ironclad",
        armour=Armour("fireproof", front=45, back=45, left=30, right=30, top=20, underbody=20),
    ),
    replace(
        FERRARI,
        name="Tanker",
        engine=Engine(400, "extra-light", TUNED),
        tank=Tank("racing", 35),
        weapons=PRIVATEER.weapons,
        crew=PRIVATEER.crew,
    ),
]
