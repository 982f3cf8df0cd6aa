"""The sheet's lines for weapons, and the room that they take."""

from collections.abc import Iterator

from rules.cars.armament import HOUSED, PODS, Weapon, faces_of
from rules.cars.design import Design
from rules.cars.parts import PARTS
from rules.cars.rows import Part
from rules.cars.sheet_items import EXACT_DIGITS, SheetItem, line_of, times, words

FITTINGS = PARTS.fittings


def weapon_lines(design: Design) -> Iterator[SheetItem]:
    mounts = dict.fromkeys(weapon.mount for weapon in design.weapons)
    for mount in (mount for mount in HOUSED if mount in mounts):
        yield _housing(design, mount)
        if mount in PODS and design.pod_ejectors:
            yield line_of(f"{words(mount)}: ejector", FITTINGS.pod_ejector)
    yield from map(_weapon, design.weapons)
    for mount in mounts:
        if (concealment := _concealment(design, mount)).cost:
            yield line_of(f"{mount}: concealment", concealment)
    for mount in dict.fromkeys(weapon.mount for weapon in design.weapons if weapon.guided):
        yield line_of(f"{mount}: laser guidance link", FITTINGS.guidance_link)
    for link in dict.fromkeys(link for weapon in design.weapons for link in weapon.links):
        if design.is_smart_link(link):
            yield line_of(f"smart link {link}", FITTINGS.smart_link)
        else:
            yield line_of(f"link {link}", FITTINGS.link)


def weapon_spaces(design: Design, mount: str) -> float:
    """The size of the bare weapons on one mount."""
    return round(sum(weapon.figures.spaces for weapon in design.weapons_on(mount)), EXACT_DIGITS)


def inner_spaces(weapon: Weapon) -> float:
    """What it takes of the body. Its magazines are there even if it is in a turret."""
    own = 0 if weapon.mount in HOUSED else weapon.figures.spaces
    return own + len(weapon.magazines) * FITTINGS.magazine.spaces


def face_spaces(design: Design, face: str) -> float:
    """All that counts against one face's third of the body."""
    weapons = [weapon for weapon in design.weapons if face in faces_of(weapon.mount)]
    shells = [shell for shell in design.component_armour if shell.around == f"{face}-weapons"]
    spaces = (
        sum(map(inner_spaces, weapons))
        + sum(_concealment(design, mount).spaces for mount in {each.mount for each in weapons})
        + len(shells) * FITTINGS.component_armour_spaces
        + sum(booster.spaces for booster in design.boosters if booster.face == face)
    )
    return round(spaces, EXACT_DIGITS)


def _housing(design: Design, mount: str) -> SheetItem:
    """The smallest that holds its weapons, or else the largest that the body takes."""
    kind = HOUSED[mount]
    needed = min(weapon_spaces(design, mount), PARTS.bodies[design.body].largest[kind])
    size, part = next(row for row in PARTS.housings[kind].items() if row[1].holds >= needed)
    return line_of(f"{size} {words(mount)}", part)


def _concealment(design: Design, mount: str) -> Part:
    hidden = sum(weapon.figures.spaces for weapon in design.weapons_on(mount) if weapon.concealed)
    each, bulky = FITTINGS.concealment, hidden > FITTINGS.concealment_free_spaces
    return Part(each.cost * hidden, each.weight_lb * hidden, int(bulky))


def _weapon(weapon: Weapon) -> SheetItem:
    """A weapon with its ammunition and options."""
    bare, load = weapon.figures, weapon.load
    parts = [bare, *(times(bare.shot, PARTS.rounds[kind]) for kind in load)]
    parts += [FITTINGS.magazine] * len(weapon.magazines)
    item = f"{weapon.mount}: {words(weapon.type)}"
    if len(load) > 1:
        item += f", {len(load)} shots"
    if special := [kind for kind in dict.fromkeys(load) if PARTS.rounds[kind].fits]:
        item += f" ({', '.join(f'{load.count(kind)} {kind}' for kind in special)})"
    options = {
        "pulse": (weapon.pulse, Part(bare.cost * (FITTINGS.pulse_cost_x - 1))),
        "guided": (weapon.guided, Part(len(load) * FITTINGS.guided_shot.cost)),
        "compensator": (weapon.compensator, times(bare, FITTINGS.compensator)),
        "rotary magazine": (weapon.rotary, FITTINGS.rotary_magazine),
        "magazine switch": (bool(weapon.switch), FITTINGS.magazine_switch),
    }
    for name, (fitted, part) in options.items():
        if fitted:
            item += f", {name}"
            parts.append(part)
    cost, weight_lb = sum(part.cost for part in parts), sum(part.weight_lb for part in parts)
    return line_of(item, Part(cost, weight_lb, inner_spaces(weapon)))
