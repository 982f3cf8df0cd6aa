"""A vehicle's design as rows that step through the parts."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from game.screens.deathrace.sheet import damage_text
from game.screens.garage.paint import COLOURS
from game.ui.lists import HeadingRow, ListRow, Stepper, choice_row
from game.ui.widgets import Row
from rules.deathrace import construction
from rules.deathrace.design import LOCATIONS, Ammo, Design, Mount
from rules.deathrace.legality import LIMITS
from rules.deathrace.tables import PARTS, Location
from sprites.wording import capitalised

Put = Callable[[Design], object]

WEAPONS = [name for name, weapon in PARTS.weapons.items() if not weapon.banned]
MOST_AMMO_TONS = 4
HINTS = {
    "tons": "What the chassis carries. A heavy vehicle rams harder, and is worth more as a kill.",
    "motive": "Tracks climb and grip in mud. A hovercraft ignores the ground, but drifts in turns.",
    "mods": "An amphibian swims. A snowmobile suits snow and ice, a dune buggy snow and mud.",
    "cruise_mp": "Movement points a turn. Flank speed is half as many again.",
    "engine": "A fusion engine is light, and powers lasers for free.",
    "supercharger": "A roll for double the cruise MP. If it fails, flank speed is gone for good.",
    "bulldozer": "Halves the damage that this vehicle takes when it charges.",
    "plating": "Ferro-fibrous armour gives more points for a ton.",
}


def skills_row(design: Design, put: Put) -> Stepper:
    total = LIMITS.skill_points
    return choice_row(
        "Driving / gunnery",
        [(driving, total - driving) for driving in range(1, total)],
        (design.driving, design.gunnery),
        lambda pair: put(replace(design, driving=pair[0], gunnery=pair[1])),
        lambda pair: f"{pair[0]} / {pair[1]}",
        f"{total} points between them. Each is the number to roll, so lower is better.",
    ).known_as("skills")


def crew_rows(design: Design, put: Put) -> list[Row]:
    def paint(colour: str) -> None:
        put(replace(design, paint=replace(design.paint, body=colour)))

    def show(code: str) -> str:
        return COLOURS.get(code, "Its own")

    hint = "The body takes its seat's colour."
    stripe = choice_row("Stripe", list(COLOURS), design.paint.body, paint, show, hint)
    return [skills_row(design, put), stripe]


def chassis_rows(design: Design, put: Put) -> list[Row]:
    field = partial(_field_row, design, put)
    rows: list[Row] = [
        field("Tons", "tons", range(1, LIMITS.tons + 1)),
        field("Running gear", "motive", list(PARTS.motives)),
        field("Conversion", "mods", [(), *((mod,) for mod in PARTS.mods)]),
        field("Cruise MP", "cruise_mp", range(1, LIMITS.cruise_mp + 1)),
        field("Engine", "engine", list(PARTS.engines)),
        field("Supercharger", "supercharger", (False, True)),
        field("Bulldozer blade", "bulldozer", (False, True)),
    ]
    if design.cargo_tons:
        unload, hint = partial(put, replace(design, cargo_tons=0)), "Cargo plays no part in a race."
        rows.append(ListRow("Unload the cargo", unload, hint, note=f"{design.cargo_tons:g} t"))
    return rows


def armour_rows(design: Design, put: Put) -> list[Row]:
    plating = _field_row(design, put, "Plating", "plating", list(PARTS.platings))
    return [plating, *(_armour_row(design, place, put) for place in design.armour_points)]


def weapon_rows(design: Design, put: Put) -> list[Row]:
    def swap(index: int, *mounts: Mount) -> None:
        put(_rearmed(design, [*design.weapons[:index], *mounts, *design.weapons[index + 1 :]]))

    rows: list[Row] = []
    for index, mount in enumerate(design.weapons):
        rows += [HeadingRow(f"Weapon {index + 1}"), *_mount_rows(mount, partial(swap, index))]
    if len(design.weapons) < construction.slots(design):
        add = partial(swap, len(design.weapons), Mount(WEAPONS[0]))
        hint = "Each weapon and each kind of ammunition takes a slot."
        rows.append(ListRow("Add a weapon", add, hint, note="+").known_as("add_weapon"))
    rows += [HeadingRow("Ammunition")] * bool(design.ammo_tons)
    rows += [_ammunition_row(design, name, put) for name in design.ammo_tons]
    return rows or [ListRow("It has no slot for a weapon.")]


def _field_row(
    design: Design, put: Put, label: str, name: str, values: Sequence[object]
) -> Stepper:
    def fit(value: object) -> None:
        put(replace(design, **{name: value}))

    return choice_row(label, values, getattr(design, name), fit, _shown, HINTS[name]).known_as(name)


def _rearmed(design: Design, weapons: Sequence[Mount]) -> Design:
    """Each kind of weapon keeps or gets its ammunition, and an empty turret goes."""
    fed = {each.name: each.weapon for each in weapons if each.weapon.shots}
    loads = (Ammo(n, design.ammo_tons.get(n, 0.5 if w.half_tons else 1)) for n, w in fed.items())
    turreted = any(each.mount == "turret" for each in weapons)
    armour = replace(design.armour, turret=(design.armour.turret or 0) if turreted else None)
    return replace(design, weapons=tuple(weapons), ammo=tuple(loads), armour=armour)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    text = (", ".join(value) or "none") if isinstance(value, tuple) else str(value)
    return text.replace("-", " ").capitalize().replace("Xl", "XL")


def _armour_row(design: Design, place: Location, put: Put) -> Stepper:
    points, most = design.armour_points[place], construction.most_armour(design)

    def step(by: int) -> None:
        armour = replace(design.armour, **{place: min(max(points + by, 0), most)})
        put(replace(design, armour=armour))

    hint = f"{sum(design.armour_points.values())} points fitted; this chassis takes {most}."
    return Stepper(place.capitalize(), str(points), hint, step, partial(step, 1))


def _mount_rows(mount: Mount, swap: Callable[..., object]) -> list[Row]:
    """`swap` takes what is to stand in the mount's place: another, or nothing."""
    name, place, gun = mount.name, mount.mount, mount.weapon
    figures = (
        f"Damage {damage_text(gun)}, ranges {' / '.join(map(str, gun.ranges))},"
        f" {gun.tons:g} t, battle value {gun.bv}."
    )
    turret = "A turret fires all round, and weighs a tenth of its weapons."
    return [
        choice_row(
            "Weapon", WEAPONS, name, lambda new: swap(Mount(new, place)), capitalised, figures
        ),
        choice_row("Mount", LOCATIONS, place, lambda at: swap(Mount(name, at)), _shown, turret),
        ListRow(f"Remove the {name}", swap, "Its ammunition goes too.").known_as(f"remove {name}"),
    ]


def _ammunition_row(design: Design, name: str, put: Put) -> Stepper:
    weapon = PARTS.weapons[name]
    unit = 0.5 if weapon.half_tons else 1.0

    def load(tons: float) -> None:
        loads = design.ammo_tons | {name: tons}
        put(replace(design, ammo=tuple(Ammo(*each) for each in loads.items())))

    amounts = [unit * n for n in range(1, int(MOST_AMMO_TONS / unit) + 1)]
    hint = f"{weapon.shots} shots a ton."
    return choice_row(
        capitalised(name), amounts, design.ammo_tons[name], load, "{:g} t".format, hint
    )
