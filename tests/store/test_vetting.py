import math
from typing import Annotated

import pytest
from msgspec import Meta, Struct

from store.vetting import Bounds, index_into, vet

Car = Annotated[int, index_into("cars")]


class Stored(Struct):
    blame: dict[Car, tuple[str, Car | None]] = {}
    lap: Annotated[float, Bounds(1, "laps")] = 1
    car: int = 0
    never_s: float = 0.0
    tyres: tuple[Annotated[str, Meta(extra={"choices": ("hard", "soft")})], ...] = ()


def check(**fields):
    vet([Stored(**fields)], sizes={"cars": 3, "laps": 5}, endless=True)


def test_bounds_go_by_a_fields_type_and_not_by_its_name():
    check(blame={2: ("fire", None), 0: ("fire", 2)}, lap=5, car=99, never_s=math.inf)
    with pytest.raises(ValueError, match="blame cannot be 3"):
        check(blame={0: ("fire", 3)})


@pytest.mark.parametrize(
    "fields",
    [
        {"blame": {3: ("fire", None)}},
        {"blame": {-1: ("fire", None)}},
        {"lap": 0},
        {"lap": 6},
        {"lap": math.inf},
        {"lap": math.nan},
        {"never_s": math.nan},
        {"car": 10**10},
        {"tyres": ("hard", "wooden")},
    ],
    ids=str,
)
def test_what_is_out_of_bounds_is_refused(fields):
    with pytest.raises(ValueError, match=next(iter(fields))):
        check(**fields)
