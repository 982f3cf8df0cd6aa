"""The droppers, jump jets and rocket platform of a car that is not drawn from its design.

They go in the same places on every such body: F1, road and off-road.
"""

from rules.cars.armament import faces_of
from rules.cars.design import Design
from sprites.cars import armament
from sprites.vector import mirrored, placed, scaled

DROPPERS = {
    "front": (196, 0, 0),
    "back": (-238, 0, 180),
    "left": (-14, -112, -90),
    "right": (-14, 112, 90),
    "front-left": (226, -74, -35),
    "front-right": (226, 74, 35),
    "back-left": (-228, -66, -160),
    "back-right": (-228, 66, 160),
}
"""Where each mount's row ends, and the way that it points. Those underneath do not show."""
DISCHARGERS = {
    "front": (150, 0, 0),
    "back": (-160, 0, 0),
    "left": (46, -70, 90),
    "right": (46, 70, 90),
    "top": (92, 0, 0),
}
ROW_CM, DROPPER_SIZE, SMALL_SIZE = 110, 0.7, 0.75
JETS = (-62, 58)


def has_any(design: Design | None) -> bool:
    return design is not None and (
        bool(design.boosters)
        or any(each.dropped or each.mount == "platform" for each in design.weapons)
    )


def shapes(design: Design, roof_x: float, lost: frozenset[str], *, bold: bool) -> str:
    """`lost` is as `scars.Scars.lost` gives it. A `bold` picture is for a car seen from afar."""
    shown = [each for each in design.weapons if each.dropped and not each.concealed]
    picture, drawn = armament.bold_weapon if bold else armament.weapon, ""
    for mount, place in DROPPERS.items():
        row = [picture(w) for w in shown if w.mount == mount and not w.figures.discharger]
        if row and f"weapons.{faces_of(mount)[0]}" not in lost:
            drawn += placed(scaled(armament.abreast(row, ROW_CM), DROPPER_SIZE, 1), *place)
    for face, place in DISCHARGERS.items():
        cans = [armament.discharger(w) for w in shown if w.mount == face and w.figures.discharger]
        if cans and f"armour.{face}" not in lost:
            drawn += placed(scaled(armament.abreast(cans, ROW_CM), SMALL_SIZE), *place)
    if jet := next((each for each in design.boosters if each.face == "underbody"), None):
        drawn += mirrored(placed(scaled(armament.booster(jet), SMALL_SIZE), *JETS))
    if (rockets := design.weapons_on("platform")) and "platform" not in lost:
        drawn += placed(scaled(armament.platform(rockets), SMALL_SIZE), roof_x)
    return drawn
