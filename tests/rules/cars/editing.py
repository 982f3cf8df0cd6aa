"""Stock designs with a few keys changed."""

import tomllib
from copy import deepcopy
from pathlib import Path

import msgspec

from rules.cars.car import build
from rules.cars.catalogue import SHIPPED_FOLDER
from rules.cars.design import Design
from rules.terrain import Tyres

DUELLISTS = Path(__file__).with_name("duellists")
"""Four designs whose figures the tabletop gives."""
COMPACT = {"tyres": "puncture-resistant", "tread": "compact-slick", "brakes": "compact-racing"}
QUAD = {**COMPACT, "count": 4}


def text_of(name):
    path = DUELLISTS / f"{name}.toml"
    return (path if path.exists() else SHIPPED_FOLDER / path.name).read_text(encoding="utf-8")


def edited(name, changes=None, tyres=Tyres.HARD):
    """`changes` maps dotted keys to their new values."""
    table = tomllib.loads(text_of(name))
    for dotted, value in (changes or {}).items():
        *parents, key = dotted.split(".")
        inner = table
        for parent in parents:
            inner = inner.setdefault(parent, {})
        inner[key] = deepcopy(value)
    return build(msgspec.convert(table, Design), tyres)
