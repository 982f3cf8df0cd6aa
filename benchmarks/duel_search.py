"""A search for a legal duelling design that beats the stock eight too often.

Run it as `python -m benchmarks.duel_search [planted]`. Designs are bred by a cheap estimate, once
for each of several tastes, as nobody knows the true worth of armour or guns. The best of each taste
and some extremes made by hand then race the eight, and the better half goes on to more races.
With `planted`, the light machine gun is first made far too good, and the search must find that.
"""

import math
import random
import sys
from statistics import mean

from msgspec.structs import replace

from benchmarks.duellists import fixtures, run
from maps.catalogue import known_maps
from rules.cars.armament import MOUNTS
from rules.cars.car import build
from rules.cars.catalogue import load_spec, shipped_specs
from rules.cars.design import Armour, ComponentArmour, CrewMember, Weapon, Wings
from rules.cars.drivetrain import Booster, Engine, Tank
from rules.cars.pace import pace_mph
from rules.cars.parts import PARTS
from rules.cars.ratings import mean_damage
from rules.combat.counters import TYPES, counter_of
from rules.combat.to_hit import odds

PLANTED = "light-machine-gun"
STEPS = 10000
ROUNDS, PLANTED_ROUNDS = (4, 14, 28), (6,)
"""The races that each design has had by the end of each round."""
KEPT = (3, 1)
LAPS = 2
TASTES = {
    "all-rounder": {"guns": 1, "drops": 1, "armour": 1, "ram": 1},
    "gunship": {"guns": 3, "drops": 0, "armour": 0.7, "ram": 0},
    "layer": {"guns": 0, "drops": 3, "armour": 0.7, "ram": 0},
    "tank": {"guns": 0.3, "drops": 0.3, "armour": 3, "ram": 0},
    "runner": {"guns": 0.1, "drops": 0.3, "armour": 0.3, "ram": 0},
}
"""What each merit is worth to a designer, in mph of pace."""
BODIES = [name for name, body in PARTS.bodies.items() if body.suits("duel")]
FITTINGS = ("active-suspension", "ramplate", "roll-cage", "abs", "laser-battery")
TYRES = ("standard", "heavy-duty", "puncture-resistant", "solid", "plasticore")
FACES = ("front", "back", "left", "right", "top", "underbody")


def merits(car):
    """Each has diminishing returns, and is about 2 on a stock car that is good at it."""
    design = car.design
    aim = max(PARTS.computers[each.computer].to_hit if each.computer else 0 for each in design.crew)
    salvos, drops = {}, {}
    for n, weapon in enumerate(design.weapons):
        if weapon.dropped:
            kind = TYPES[counter_of(weapon)]
            harm = 0.5 + kind.body[0] + 2 * kind.tyres[0] + kind.fire_modifier
            drops[weapon.type] = drops.get(weapon.type, 0) + harm * min(weapon.shots, 10) / 10
        elif weapon.figures.family != "targeting":
            bears = {"turret": 1.3, "front": 1, "back": 0.7}.get(weapon.arc, 0.15)
            supply = min(weapon.shots or 9, 4) / 4
            worth = mean_damage(weapon) * odds(weapon.figures.to_hit, aim - 1) * bears * supply
            key = weapon.link or -n, weapon.arc
            salvos[key] = salvos.get(key, 0) + worth
    armour, guns = design.armour, sorted(salvos.values(), reverse=True)
    x = {"metal": 3, "rubber": 0.5}.get(PARTS.materials[armour.material].stuff, 1)
    faces = [getattr(armour, face) * x for face in ("back", "back", "underbody", "front", "left")]
    tyre_dp = min(part.dp for part in map(_tyre, design.wheels.axles.values()))
    proof = PARTS.materials[armour.material].fireproof + bool(design.extinguisher)
    return {
        "guns": math.sqrt(sum(guns[:1]) + 0.2 * sum(guns[1:])),
        "drops": math.sqrt(sum(drops.values()) / 2),
        "armour": mean(map(math.sqrt, faces)) / 3 + math.sqrt(tyre_dp) / 3 + 0.2 * proof,
        "ram": ("ramplate" in design.accessories) * min(armour.front / 15, 2),
    }


def _tyre(axle):
    return replace(
        PARTS.tyres[axle.tyres], dp=PARTS.tyres[axle.tyres].dp * (1 + axle.steelbelted / 3)
    )


def estimate(design, taste):
    car = build(design)
    if car.problems:
        return -math.inf
    worth = merits(car)
    return pace_mph(design, car.sheet.weight_lb) + sum(taste[key] * worth[key] for key in taste)


def _some(chance, names):
    return tuple(name for name in names if chance.random() < 0.5)


def _engine(design, chance):
    electric = chance.random() < 0.5
    mods = _some(
        chance, [name for name, mod in PARTS.engine_mods.items() if mod.electric == electric]
    )
    extra = chance.choice((0, 0, 1))
    if electric:
        plant = chance.choice(list(PARTS.plants))
        return replace(design, engine=Engine(plant=plant, mods=mods, capacitors=extra), tank=None)
    cid = chance.choice(list(PARTS.engines))
    tank = Tank(chance.choice(list(PARTS.tanks)), math.ceil(150 / PARTS.engines[cid].mpg))
    return replace(design, engine=Engine(cid=cid, mods=mods, nitrous=extra), tank=tank)


def _wheels(design, chance):
    key, values = chance.choice(
        [
            ("tyres", TYRES),
            ("tread", ("plain", "radial")),
            ("steelbelted", (False, True)),
            ("fireproof", (False, True)),
            ("brakes", ("standard", "heavy-duty")),
            ("hub_guards", (0, 5, 10)),
        ]
    )
    change, axles = {key: chance.choice(values)}, design.wheels.axles
    return replace(
        design,
        wheels=replace(
            design.wheels, **{end: replace(axle, **change) for end, axle in axles.items()}
        ),
    )


def _weapons(design, chance):
    weapons = list(design.weapons)
    if weapons and chance.random() < 0.6:
        weapons.pop(chance.randrange(len(weapons)))
    if chance.random() < 0.7:
        mount = chance.choice(("front", "back", "turret", chance.choice(MOUNTS)))
        weapons.append(Weapon(chance.choice(list(PARTS.weapons)), mount))
    guns = [weapon.mount for weapon in weapons if not weapon.dropped]
    linked = (
        replace(
            w, link=MOUNTS.index(w.mount) + 1 if not w.dropped and guns.count(w.mount) > 1 else None
        )
        for w in weapons
    )
    return replace(design, weapons=tuple(linked), pod_ejectors=False)


def _armour(design, chance):
    face = chance.choice(FACES)
    points = max(getattr(design.armour, face) + chance.choice((-8, -3, 3, 8)), 0)
    faces = ("left", "right") if face in ("left", "right") else (face,)
    return replace(design, armour=replace(design.armour, **dict.fromkeys(faces, points)))


def _fitting(design, chance):
    computer = chance.choice((None, "targeting", "hi-res-targeting"))
    key, values = chance.choice(
        [
            ("body", BODIES),
            ("frame", list(PARTS.frames)),
            ("chassis", list(PARTS.chassis)),
            ("suspension", list(PARTS.suspensions)),
            ("aerodynamics", ("none", "streamlined")),
            ("sloped", (False, True)),
            ("extinguisher", (None, *PARTS.extinguishers)),
            ("wings", (Wings(), Wings(spoiler=True))),
            ("accessories", [tuple(sorted({*design.accessories} ^ {name})) for name in FITTINGS]),
            ("armour", [replace(design.armour, material=name) for name in PARTS.materials]),
            (
                "boosters",
                [design.boosters[1:], *((*design.boosters, Booster(n)) for n in PARTS.boosters)],
            ),
            ("crew", [(CrewMember("driver", kit, computer=computer),) for kit in PARTS.kits]),
            ("component_armour", [(), (ComponentArmour("driver", 10),)]),
        ]
    )
    return replace(design, **{key: chance.choice(values)})


def bred(seeds, taste, chance):
    """Each seed climbs by itself, and the better half of them go on."""
    herd, changes = (
        list(seeds),
        (_engine, _wheels, _weapons, _weapons, _armour, _armour, _fitting, _fitting),
    )
    scored = [(estimate(design, taste), design) for design in herd]
    while True:
        for n, (score, design) in enumerate(scored):
            for _ in range(STEPS // 4 // len(scored) + 1):
                tried = design
                for change in chance.choices(changes, k=chance.choice((1, 2, 3))):
                    tried = change(tried, chance)
                if (better := estimate(tried, taste)) >= score:
                    score, design = scored[n] = better, tried
        scored.sort(key=lambda each: -each[0])
        if len(scored) == 1:
            return scored[0][1]
        del scored[len(scored) // 2 :]


def extremes():
    """The quickest unarmed car that the rules allow, and the thickest ramplate."""
    bare = {"weapons": (), "boosters": (), "pod_ejectors": False}
    longbow, ramrod = load_spec("longbow").design, load_spec("ramrod").design
    driver = (CrewMember("driver", "impact-armour"),)
    shells = (Armour(back=points, underbody=points) for points in range(100))
    feathers = (replace(longbow, **bare, crew=driver, sloped=False, armour=a) for a in shells)
    feather = next(each for each in feathers if not build(each).problems)
    plates = (Armour(front=points, back=8, underbody=8) for points in range(200, 0, -1))
    bricks = (replace(ramrod, **bare, armour=armour) for armour in plates)
    brick = max((each for each in bricks if not build(each).problems), key=_pace)
    return {"featherweight": feather, "brick": brick}


def _pace(design):
    """To the nearest 2 mph, so that the brick gives up a little of it for armour."""
    return pace_mph(design, build(design).sheet.weight_lb) // 2


def described(design):
    car = build(design)
    weapons = ", ".join(f"{each.type} ({each.mount})" for each in design.weapons) or "unarmed"
    pace = pace_mph(design, car.sheet.weight_lb)
    power = design.engine.plant or f"{design.engine.cid} cid"
    return (
        f"{design.body}, {power}, ${car.sheet.cost:,}, pace {pace}, "
        f"{design.armour.points} {design.armour.material}, {design.accessories}, {weapons}"
    )


def judged(candidates, stock, rounds):
    outcomes, had = {name: [] for name in candidates}, 0

    def standing(name):
        places = [each.places.index(name) + 1 for each in outcomes[name]]
        return mean(places), places.count(1), len(places)

    left, maps = list(candidates), random.Random(2).sample(list(known_maps()), len(known_maps()))
    for count, kept in zip(rounds, (*KEPT, 1), strict=False):
        fields = ([*stock, build(candidates[name]).spec] for name in left)
        cases = (case for cars in fields for case in fixtures(cars, range(had, count), LAPS, maps))
        for outcome in run(cases):
            outcomes[next(name for name in outcome.places if name in left)].append(outcome)
        left.sort(key=standing)
        for name in left:
            place, wins, raced = standing(name)
            print(f"{name:14} won {wins} of {raced}, mean place {place:.1f}", flush=True)
        print()
        left, had = left[:kept], count
    return left[0]


def main(planted=False):
    stock, chance = shipped_specs("duel"), random.Random(1)
    if planted:
        gun = PARTS.weapons[PLANTED]
        PARTS.weapons[PLANTED] = replace(gun, to_hit=2, damage=(12, 0))
    found = extremes()
    seeds = [replace(car.design, about="") for car in stock] + list(found.values())
    found |= {name: bred(seeds, taste, chance) for name, taste in TASTES.items()}
    candidates = {name: replace(design, name=name) for name, design in found.items()}
    for name, design in candidates.items():
        print(f"{name:14}", described(design), flush=True)
    best = judged(candidates, stock, PLANTED_ROUNDS if planted else ROUNDS)
    carries = any(weapon.type == PLANTED for weapon in candidates[best].weapons)
    print(f"The best is the {best}.")
    if planted:
        print(f"It {'has' if carries else 'lacks'} the planted gun.")


if __name__ == "__main__":
    main(planted="planted" in sys.argv)
