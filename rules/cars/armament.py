"""The design format's weapons: where each is mounted, and what it is loaded with."""

from itertools import cycle, islice
from typing import Annotated

from msgspec import Meta, Struct

from rules.cars.choices import one_of
from rules.cars.parts import PARTS, WeaponType
from rules.typed_toml import MAX_LIST

SIDES = ("front", "back", "left", "right")
FACES = (*SIDES, "top", "underbody")
CORNERS = ("front-left", "front-right", "back-left", "back-right")
PODS = ("roof-pod", "left-pod", "right-pod")
OUTSIDE = {"platform": "top", "roof-pod": "top", "left-pod": "left", "right-pod": "right"}
"""The mounts that no armour covers, and the face that each stands on."""
HOUSED = {"turret": "turret", "platform": "platform", **dict.fromkeys(PODS, "pod")}
"""The mounts that are not in the body, and the kind of housing that each is."""
MOUNTS = (*SIDES, "turret", *CORNERS, "top", "underbody", *OUTSIDE)
STANDARD_ROUNDS = "standard"
_ARCS = {"platform": "turret", **dict.fromkeys(PODS, "front")}

Mount = Annotated[str, one_of(MOUNTS)]
RoundKind = Annotated[str, one_of(PARTS.rounds)]
Link = Annotated[int, Meta(ge=1, le=MAX_LIST)]


class Magazine(Struct, frozen=True):
    rounds: RoundKind = STANDARD_ROUNDS


class Weapon(Struct, frozen=True):
    type: Annotated[str, one_of(PARTS.weapons)]
    mount: Mount
    compensator: bool = False
    pulse: bool = False
    guided: bool = False
    """Its rockets follow the targeting laser on the same mount."""
    link: Link | None = None
    """Weapons with the same number fire together."""
    unarmoured: bool = False
    """It is left outside the component armour on its side."""
    second_link: Link | None = None
    concealed: bool = False
    rounds: tuple[RoundKind, ...] = ()
    """Its own magazine is loaded with these in turn, over and over."""
    rotary: bool = False
    """Any round of its own magazine may be chosen."""
    magazines: tuple[Magazine, ...] = ()
    """Its extra magazines."""
    switch: Annotated[str, one_of(("preset", "random"))] | None = None
    """Any magazine may be chosen. On automatic they fire as they are listed, or at random."""

    @property
    def figures(self) -> WeaponType:
        return PARTS.weapons[self.type]

    @property
    def dropped(self) -> bool:
        return self.figures.family == "dropped"

    @property
    def arc(self) -> str:
        """The side that it fires to, or "turret" if it fires all round."""
        return _ARCS.get(self.mount, self.mount)

    @property
    def links(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(link for link in (self.link, self.second_link) if link))

    @property
    def shots(self) -> int:
        """A full load, in all its magazines."""
        return self.figures.shots * (1 + len(self.magazines))

    @property
    def load(self) -> list[str]:
        """The kind of each round, in the order of loading."""
        each = self.figures.shots
        own = islice(cycle(self.rounds or (STANDARD_ROUNDS,)), each)
        return [*own, *(extra.rounds for extra in self.magazines for _ in range(each))]

    @property
    def dp(self) -> int:
        return self.figures.dp + len(self.magazines) * PARTS.fittings.magazine.dp


def faces_of(mount: str) -> list[str]:
    """A corner belongs to both of its faces."""
    return mount.split("-") if mount in CORNERS else [mount]
