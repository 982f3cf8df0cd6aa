"""What the garage calls each choice, and how it explains it. The words are in help.toml."""

from msgspec import Struct

from game.screens.garage.cars.changes import KeyPath
from rules.cars.design import Design
from rules.cars.parts import PARTS
from rules.cars.sheet import words
from rules.tables import load_table
from sprites.wording import capitalised, counted


class KeyHelp(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    about: str = ""
    value: str = ""
    """A format for its value, where that is a number."""


class GarageHelp(Struct, frozen=True, forbid_unknown_fields=True):
    sections: dict[str, list[str]]
    pages: dict[str, str]
    keys: dict[str, KeyHelp]
    names: dict[str, str]
    parts: dict[str, str]
    kinds: dict[str, str]
    drops: dict[str, str]

    def label(self, path: KeyPath) -> str:
        return self._key(path).label

    def about(self, path: KeyPath) -> str:
        return self._key(path).about

    def value(self, path: KeyPath, value: object) -> str:
        form = self._key(path).value
        return form.format(value) if form and value is not None else shown(value)

    def part(self, path: KeyPath, value: object) -> str:
        """What is special about one part, if anything is."""
        return _figures(key_of(path), value) or self.parts.get(str(value), "")

    def _key(self, path: KeyPath) -> KeyHelp:
        """The help of the longest ending of the path that has any."""
        steps = key_of(path).split(".")
        endings = (".".join(steps[start:]) for start in range(len(steps)))
        known = (self.keys[ending] for ending in endings if ending in self.keys)
        return next(known, KeyHelp(shown(steps[-1].replace("_", " "))))


HELP = load_table(__file__, "help.toml", GarageHelp)


def key_of(path: KeyPath) -> str:
    return ".".join(step for step in path if isinstance(step, str))


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return HELP.names.get(str(value)) or capitalised(words(str(value)))


def side_effects(before: Design, after: Design) -> str:
    """What a change has done that was not asked for, if anything."""
    if before.kind != after.kind:
        return f"That makes it {HELP.kinds[after.kind]}, with other rules. Undo takes it back."
    if before.electric == after.electric:
        return ""
    engine = before.engine
    counts = {"extra cells": engine.extra_cells, **engine.surges}
    gone = [
        f"{engine.plant} plant" if engine.plant else f"{engine.cid} cid engine",
        *engine.mods,
        *(name for name, count in counts.items() if count),
        *["fuel tank"] * bool(before.tank),
    ]
    return f"Taken out: {words(', '.join(gone))}. Change back, or undo, to have it all again."


def _figures(key: str, value: object) -> str:
    name = str(value)
    if key in ("weapons", "weapons.type"):
        return _weapon(name)
    if key == "body":
        body = PARTS.bodies[name]
        cargo = f" and {body.cargo_spaces} for cargo" * bool(body.cargo_spaces)
        return f"{HELP.parts[name]} {body.spaces} spaces{cargo}."
    if key == "engine.plant" and value:
        return f"{PARTS.plants[name].power:,g} power factors."
    if key == "engine.cid" and value:
        engine = PARTS.engines[int(name)]
        return f"{engine.power:,g} power factors, {engine.mpg:g} miles a gallon at cruising speed."
    if key == "tank.type":
        return f"This one takes {PARTS.tanks[name].dp} points of damage."
    if key.endswith(".tyres"):
        return f"Each takes {PARTS.tyres[name].dp} points of damage before its tread counts."
    if key.endswith(".brakes"):
        brake = PARTS.brakes[name]
        return f"Safe to {brake.safe_mph:g} mph a second{', and slow to wear' * brake.hard}."
    if key == "crew.kit" and (kit := PARTS.kits[name]).dp:
        return f"Its {kit.armour} takes {kit.dp} points of damage."
    if key == "crew.computer" and value:
        computer = PARTS.computers[name]
        reach = "one mount" if computer.single_weapon else "every weapon"
        return f"+{computer.to_hit} to hit with {reach}."
    return ""


def _weapon(name: str) -> str:
    weapon = PARTS.weapons[name]
    dice, added = weapon.damage
    if weapon.drops:
        return f"{HELP.drops[weapon.drops]}; {counted(weapon.shots, 'shot')}."
    if not dice:
        return HELP.parts.get(name, "")
    damage = f"{dice}d6{added:+}" if added else f"{dice}d6"
    shots = counted(weapon.shots, "shot") if weapon.shots else "needs a battery or a plant"
    return f"Does {damage} damage, hits on {weapon.to_hit} or more with two dice; {shots}."
