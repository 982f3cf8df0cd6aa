"""An animal is a data file: figures, and the names of its abilities. It holds no code."""

from functools import cache
from pathlib import Path
from typing import Annotated, get_args

from msgspec import Meta, Struct, structs

from rules.derby.figures import Action, Trait
from rules.house import HouseRules
from rules.typed_toml import read_typed
from store.folders import user_folder
from store.names import find

VERSION = 1
STABLE = Path(__file__).with_name("stable")
SHIPPED = ("bull", "mustang", "troll", "ostrich", "hog", "wolf")
LOOKS = (*SHIPPED, "goat", "plain")

Yards = Annotated[int, Meta(ge=1, le=30)]
Rating = Annotated[int, Meta(ge=0, le=30)]
Modifier = Annotated[int, Meta(ge=-5, le=5)]
Name = Annotated[
    str, Meta(pattern=r"\A[^\x00-\x1f\x7f-\x9f]{1,40}\Z", description="1 to 40 letters in quotes")
]


class Balance(Struct, frozen=True, omit_defaults=True):
    """The figures that the balance house rule replaces."""

    acceleration: Yards | None = None
    braking: Yards | None = None
    overtake: Rating | None = None
    defence: Rating | None = None
    own_collision: Modifier | None = None
    rival_collision: Modifier | None = None
    wits: Modifier | None = None
    action_points: Rating | None = None


class Animal(Struct, frozen=True, kw_only=True):
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    name: Name
    species: Name
    look: Annotated[str, Meta(extra={"choices": LOOKS})] = "plain"
    acceleration: Yards
    braking: Yards
    overtake: Rating
    defence: Rating
    own_collision: Modifier = 0
    """Added to its own collision result."""
    rival_collision: Modifier = 0
    """Added to the result of whoever collides with it."""
    wits: Modifier = 0
    """Added to its rolls, if it has the dither trait."""
    action_points: Rating = 0
    traits: tuple[Annotated[Trait, Meta(extra={"choices": get_args(Trait)})], ...] = ()
    actions: tuple[Annotated[Action, Meta(extra={"choices": get_args(Action)})], ...] = ()
    balanced: Balance = Balance()

    def under(self, rules: HouseRules) -> "Animal":
        """The animal with the figures that it races with."""
        if not rules.derby_balance:
            return self
        changes = structs.asdict(self.balanced).items()
        return structs.replace(self, **{key: new for key, new in changes if new is not None})


def read_animal(path: Path) -> Animal:
    return read_typed(path, Animal, "animal", VERSION)


@cache
def shipped_animals() -> tuple[Animal, ...]:
    return tuple(read_animal(STABLE / f"{name}.toml") for name in SHIPPED)


def own_animal_files() -> list[Path]:
    return sorted((user_folder() / "animals").glob("[!.]*.[tT][oO][mM][lL]"))


def load_animal(typed: str) -> Animal:
    return read_animal(find_animal(typed))


def find_animal(typed: str) -> Path:
    """Find it by path, by its file's name or, for a shipped one, by its own name."""
    known = {name: STABLE / f"{name}.toml" for name in SHIPPED}
    known |= {each.name: known[name] for name, each in zip(SHIPPED, shipped_animals(), strict=True)}
    for path in own_animal_files():
        known[f"my-{path.stem}" if path.stem.lower() in SHIPPED else path.stem] = path
    return find(typed, known, "animal")
