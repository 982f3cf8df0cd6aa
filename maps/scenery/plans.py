"""What a row of the table of settings holds."""

from dataclasses import dataclass
from typing import NamedTuple

from maps.scenery.kinds import LandUse, PropKind, Species


class Woodland(NamedTuple):
    species: tuple[Species, ...]
    """Neighbours in this list grow together. The last also grows on patches of grass."""
    thickest: float
    """The share of places that hold a tree in the heart of a wood."""
    thinnest: float


class PropRow(NamedTuple):
    """One kind of prop, tried at intervals right round the lap."""

    kind: PropKind
    every_m: float
    back_m: tuple[float, ...]
    share: float = 1.0


class Avenue(NamedTuple):
    """Trees at intervals behind the barriers, wherever the props leave room."""

    species: tuple[Species, ...]
    every_m: float
    back_m: float
    share: float = 1.0


class Scatter(NamedTuple):
    """Props on a grid across a parcel, each out of line by up to the share `stray` of a step."""

    kinds: tuple[PropKind, ...]
    every_m: float
    share: float
    stray: float = 0.7


class Layout(NamedTuple):
    """What one sort of parcel holds."""

    use: LandUse
    centrepiece: PropKind | None = None
    scatter: Scatter | None = None
    frontage: PropKind | None = None
    """It stands wall to wall right round the parcel."""
    woodland: Woodland | None = None
    orchard: Species | None = None
    """It grows in rows."""


class Plan(NamedTuple):
    """How the land is cut into parcels, of which the nearest face the road."""

    size_m: tuple[float, float]
    layouts: tuple[Layout, ...]
    """Each is as likely as another, so a common one is listed several times."""
    back_m: float = 1.0
    """Parcels begin this far behind the barriers."""
    gap_m: float = 0.0
    streets: bool = False
    """The gaps between parcels are streets."""
    hedgerow: Avenue | None = None
    """Trees along each parcel's own border."""


@dataclass(frozen=True, eq=False)
class Setting:
    """What stands round a course."""

    woodland: Woodland
    """With a `plan`, these are the woods as seen from far away."""
    rows: tuple[PropRow, ...]
    """The first have first call on the land."""
    plan: Plan | None = None
    avenue: Avenue | None = None
    shore: tuple[PropRow, ...] = ()
    """With any, a sea surrounds the circuit. They are measured out from the water's edge."""
    frozen: bool = False
    """Ponds are iced over."""
