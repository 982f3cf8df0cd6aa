"""The design format's power: a gas engine and its tank, or an electric plant, and boosters."""

import math
from typing import Annotated

from msgspec import Meta, Struct

from rules.cars.choices import one_of
from rules.cars.parts import PARTS
from rules.cars.power_parts import EngineMod, Plant

Few = Annotated[int, Meta(ge=0, le=10)]


class Engine(Struct, frozen=True):
    """It has a `cid` if it burns gas, and otherwise is an electric `plant`."""

    cid: Annotated[int, one_of(PARTS.engines)] | None = None
    build: Annotated[str, one_of(PARTS.engine_builds)] = "standard"
    mods: tuple[Annotated[str, one_of(PARTS.engine_mods, PARTS.f1.banned)], ...] = ()
    plant: Annotated[str, one_of(PARTS.plants)] | None = None
    extra_cells: Few = 0
    capacitors: Few = 0
    nitrous: Few = 0
    """Tanks of nitrous oxide."""

    @property
    def size(self) -> Plant:
        """Its figures as the table has them, before any modification."""
        return PARTS.engines[self.cid] if self.cid else PARTS.plants[self.plant or ""]

    @property
    def fitted_mods(self) -> dict[str, EngineMod]:
        """The mods that the tables have figures for. Banned ones may have only a name."""
        return {name: PARTS.engine_mods[name] for name in self.mods if name in PARTS.engine_mods}

    @property
    def surges(self) -> dict[str, int]:
        """How many it has of each row of the table of surges."""
        return {"capacitors": self.capacitors, "nitrous-oxide": self.nitrous}

    @property
    def full_charge(self) -> float:
        """A plant's power units."""
        gain_pct = self.extra_cells * PARTS.electric.extra_cells.charge_pct
        return self.size.spaces * PARTS.electric.units_per_space * (100 + gain_pct) / 100


class Tank(Struct, frozen=True):
    type: Annotated[str, one_of(PARTS.tanks)]
    gallons: Annotated[int, Meta(ge=1, le=500)]
    in_cargo: bool = False


class Booster(Struct, frozen=True):
    """A rocket booster or a jump jet."""

    type: Annotated[str, one_of(PARTS.boosters)]
    weight_lb: Annotated[int, Meta(ge=10, le=1000)] = 100

    @property
    def face(self) -> str:
        return PARTS.boosters[self.type].face

    @property
    def spaces(self) -> int:
        """It has as many damage points."""
        return math.ceil(self.weight_lb / PARTS.boosting.lb_per_space)
