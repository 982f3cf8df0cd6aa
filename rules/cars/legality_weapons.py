"""The construction rules for weapons: their options, their mounts and the room that they take."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from rules.cars.armament import CORNERS, FACES, HOUSED, OUTSIDE, SIDES, Weapon
from rules.cars.design import Design
from rules.cars.parts import PARTS
from rules.cars.sheet import Sheet, words
from rules.cars.sheet_weapons import face_spaces, weapon_spaces
from rules.house import HouseRules

FITTINGS = PARTS.fittings
SIDE_SHARE = 3
"""The weapons on one side may fill one part in this many of the body."""


def weapon_problems(design: Design, sheet: Sheet, rules: HouseRules) -> Iterator[str]:
    for weapon in design.weapons:
        for fault in (*_options(design, weapon), *_ammunition(weapon), *_mounting(weapon)):
            yield f"the {words(weapon.type)} {fault}"
    if rules.one_third_rule:
        yield from _thirds(design, sheet)
    yield from _housings(design)
    yield from _corners_and_dischargers(design)


def fits_mount(weapon: Weapon, mount: str) -> bool:
    """Whether a weapon of that type may go there, on a car with room for it."""
    return not any(_mounting(replace(weapon, mount=mount)))


def side_spaces(sheet: Sheet) -> int:
    """The spaces that one side's weapons may fill."""
    return (sheet.max_spaces + sheet.max_cargo_spaces) // SIDE_SHARE


def _options(design: Design, weapon: Weapon) -> Iterator[str]:
    family = weapon.figures.family
    beside = {other.figures.family for other in design.weapons_on(weapon.mount)}
    if family == "laser" and not design.electric and "laser-battery" not in design.accessories:
        yield "needs a laser battery"
    if weapon.pulse and family != "laser":
        yield "cannot pulse: only a weapon laser can"
    if weapon.guided and family != "rocket":
        yield "cannot be guided: only rockets can"
    elif weapon.guided and "targeting" not in beside:
        yield f"is guided, so it needs a targeting laser on the {weapon.mount}"
    if weapon.compensator and weapon.dropped:
        yield "is not aimed, so it cannot have a compensator"
    if weapon.concealed and (weapon.mount in HOUSED or weapon.figures.discharger):
        yield "cannot be concealed: only a weapon inside the body can"
    for link in weapon.links:
        if sum(link in other.links for other in design.weapons) < 2:
            yield f"is the only weapon on link {link}"


def _ammunition(weapon: Weapon) -> Iterator[str]:
    if (weapon.magazines or weapon.rotary) and weapon.figures.shots < 2:
        yield "takes no magazine: only a weapon that holds several shots does"
    if weapon.switch and not weapon.magazines:
        yield "has a magazine switch, but no extra magazine to switch to"
    for kind in (*weapon.rounds, *(extra.rounds for extra in weapon.magazines)):
        if (fits := PARTS.rounds[kind].fits) and weapon.type not in fits:
            yield f"cannot fire {kind} rounds"


def _mounting(weapon: Weapon) -> Iterator[str]:
    figures, mount = weapon.figures, weapon.mount
    one_shot_rocket = figures.family == "rocket" and figures.shots == 1
    if figures.discharger:
        rule = mount not in FACES and "a discharger goes on one face of the armour"
    elif mount in OUTSIDE:
        fits = one_shot_rocket or (figures.family, mount) == ("targeting", "platform")
        lasers = " and targeting lasers" * (mount == "platform")
        rule = not fits and f"it holds only one-shot rockets{lasers}"
    elif weapon.dropped:
        rule = (
            mount in ("turret", "top")
            and "a dropped weapon goes on a side, a corner or the underbody"
        )
    else:
        rule = mount not in (*SIDES, "turret") and "an aimed weapon goes on a side or in a turret"
    if rule:
        yield f"cannot have the {mount} mount: {rule}"


def _thirds(design: Design, sheet: Sheet) -> Iterator[str]:
    most = side_spaces(sheet)
    for face in FACES:
        if (spaces := face_spaces(design, face)) > most:
            yield _too_large(face, spaces, "a third of the body", most)


def _housings(design: Design) -> Iterator[str]:
    fitted = [mount for mount in HOUSED if design.weapons_on(mount)]
    for mount in fitted:
        kind, spaces = HOUSED[mount], weapon_spaces(design, mount)
        if not (most := PARTS.bodies[design.body].largest[kind]):
            yield f"the {design.body} body is too small for a {kind}"
        elif spaces > most:
            yield _too_large(mount, spaces, f"the largest {kind}", most)
    if len(on_roof := [each for each in fitted if each in ("turret", "platform", "roof-pod")]) > 1:
        yield f"the roof has room for only one of these: {words(', '.join(on_roof))}"
    if ("left-pod" in fitted) != ("right-pod" in fitted):
        yield "side pods come as a pair: left-pod and right-pod must both hold rockets"
    if design.pod_ejectors and not any(HOUSED[mount] == "pod" for mount in fitted):
        yield "it has pod ejectors, but no pod"


def _corners_and_dischargers(design: Design) -> Iterator[str]:
    for corner in CORNERS:
        if (spaces := weapon_spaces(design, corner)) > (most := FITTINGS.corner_spaces):
            yield _too_large(corner, spaces, "a corner", most)
    dischargers = Counter(weapon.mount for weapon in design.weapons if weapon.figures.discharger)
    for face, most in FITTINGS.dischargers.items():
        if dischargers[face] > most:
            yield f"the {face} has {dischargers[face]} dischargers and room for {most}"


def _too_large(mount: str, spaces: float, room: str, most: int) -> str:
    return f"the {words(mount)} weapons take {spaces:.3g} spaces and {room} holds {most}"
