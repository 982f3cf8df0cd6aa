"""A search for a legal duelling design that beats the stock eight too often.

Run it as `python -m benchmarks.duel_search [planted]`. Designs are bred by a cheap estimate, once
for each of several tastes, as nobody knows the true worth of armour or guns. The best of each taste
and some extremes made by hand then race the eight, and the best of those go on to more races.
With `planted`, one cheap fitting first gets grip that the limit on pace overlooks. The search,
which is not told, must name it.
"""

import math
import random
import sys
from functools import cache
from statistics import mean

from msgspec.structs import replace

from benchmarks.duellists import fixtures, run
from maps.catalogue import known_maps
from race.timing import lap_estimate
from rules.cars import legality_classes
from rules.cars.armament import MOUNTS
from rules.cars.car import build
from rules.cars.catalogue import load_spec, shipped_specs
from rules.cars.design import Armour, ComponentArmour, CrewMember, Weapon, Wings
from rules.cars.drivetrain import Booster, Engine, Tank
from rules.cars.pace import pace_mph, unboosted_share
from rules.cars.parts import PARTS
from rules.cars.ratings import mean_damage
from rules.combat.counters import TYPES, counter_of
from rules.combat.to_hit import odds
from tests.race.scenes import course_named

PLANTED, PLANTED_HANDLING = "abs", 3
STEPS = 4000
ENGINES_TRIED = 4
"""A design that is over the limit on pace gets this many other engines before it is dropped."""
ROUNDS, PLANTED_ROUNDS = ((3, 3), (9, 2), (22, 1)), ((2, 1), (12, 1))
"""The races that each design has had by the end of each round, and how many designs go on."""
LAPS = 2
TIMED_ON = ("meadow", "redrock", "undertow")
"""A fast map, a middling one and a tight one."""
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


@cache
def _lap_mph(**figures):
    """Any car with these figures, alone on real maps. A design may beat the rule's test lap."""
    usual = load_spec("longbow")
    shares = (
        lap_estimate.estimate(course, usual).lap_s
        / lap_estimate.estimate(course, replace(usual, **figures)).lap_s
        for course in map(course_named, TIMED_ON)
    )
    return mean(shares) * pace_mph(usual.design, usual.weight_lb)


def speed_mph(car):
    spec, figures = car.spec, ("acceleration_mph", "safe_braking_mph", "top_speed_mph")
    figures += ("handling_class", "fast_handling_class")
    unboosted = _lap_mph(**{name: getattr(spec, name) for name in figures})
    return unboosted / unboosted_share(car.design, spec.weight_lb)


def worth_mph(car, taste):
    worth = merits(car)
    return speed_mph(car) + sum(taste[key] * worth[key] for key in taste)


def scored(design, taste, chance):
    """The design's worth, and the design, with another engine if it was only too quick."""
    cars = [car := build(design)]
    if len(car.problems) == 1 and pace_mph(design, car.sheet.weight_lb) > PARTS.duel.max_pace_mph:
        cars = [build(_engine(design, chance)) for _ in range(ENGINES_TRIED)]
    legal = ((worth_mph(car, taste), car.design) for car in cars if not car.problems)
    return max(legal, key=lambda each: each[0], default=(-math.inf, design))


def _without(design, name):
    accessories = tuple(each for each in design.accessories if each != name)
    weapons = tuple(each for each in design.weapons if each.type != name)
    return replace(design, accessories=accessories, weapons=weapons)


def best_part(design):
    """The fitting or weapon that the design would miss most, and what it is worth in mph."""
    taste, names = TASTES["all-rounder"], (*design.accessories, *(w.type for w in design.weapons))
    left = {name: worth_mph(build(_without(design, name)), taste) for name in names}
    name = min(left, key=left.get)
    return name, worth_mph(build(design), taste) - left[name]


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


def _accessory(design, chance):
    names = {*design.accessories} ^ {chance.choice(FITTINGS)}
    return replace(design, accessories=tuple(sorted(names)))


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
    changes = _engine, _wheels, _accessory, *(_weapons, _armour, _fitting) * 2
    herd = [scored(design, taste, chance) for design in seeds]
    while True:
        for n in range(len(herd)):
            for _ in range(STEPS // 4 // len(herd) + 1):
                score, tried = herd[n]
                for change in chance.choices(changes, k=chance.choice((1, 2, 3))):
                    tried = change(tried, chance)
                if (child := scored(tried, taste, chance))[0] >= score:
                    herd[n] = child
        herd.sort(key=lambda each: -each[0])
        if len(herd) == 1:
            return herd[0][1]
        del herd[len(herd) // 2 :]


def extremes(stock):
    """The lightest legal sedan, unarmed; the thickest ramplate that handles; the most mines."""
    bare = {"weapons": (), "boosters": (), "pod_ejectors": False}
    longbow, ramrod = load_spec("longbow").design, load_spec("ramrod").design
    driver = (CrewMember("driver", "impact-armour"),)
    shells = (Armour(back=points, underbody=points) for points in range(100))
    feathers = (replace(longbow, **bare, crew=driver, sloped=False, armour=a) for a in shells)
    plates = (Armour(front=points, back=8, underbody=8) for points in range(200, 0, -1))
    most_lb = PARTS.bodies[ramrod.body].unwieldy_over_lb
    plated = (replace(ramrod, **bare, armour=armour) for armour in plates)
    bricks = (each for each in plated if build(each).sheet.weight_lb <= most_lb)
    dropper = Weapon("minedropper", "back", link=1)
    miners = (
        replace(car.design, **bare | {"weapons": (dropper,) * count}, crew=driver, armour=armour)
        for count in (4, 3, 2)
        for armour in (Armour(back=14, underbody=14), Armour(back=8, underbody=8))
        for car in stock
    )
    kinds = {"featherweight": feathers, "brick": bricks, "all-mines": miners}
    return {
        name: next(each for each in designs if not build(each).problems)
        for name, designs in kinds.items()
    }


def described(design):
    car = build(design)
    weapons = ", ".join(f"{each.type} ({each.mount})" for each in design.weapons) or "unarmed"
    pace = pace_mph(design, car.sheet.weight_lb)
    power = design.engine.plant or f"{design.engine.cid} cid"
    return (
        f"{design.body}, {power}, ${car.sheet.cost:,}, pace {pace}, "
        f"{speed_mph(car):.1f} on maps, handling {car.spec.handling_class}, "
        f"{design.armour.points} {design.armour.material}, {design.accessories}, {weapons}"
    )


def judged(candidates, stock, rounds):
    outcomes, had = {name: [] for name in candidates}, 0

    def standing(name):
        places = [each.places.index(name) + 1 for each in outcomes[name]]
        return mean(places), places.count(1), len(places)

    others = [name for name in known_maps() if name not in TIMED_ON]
    left, maps = list(candidates), [*TIMED_ON, *random.Random(2).sample(others, len(others))]
    for count, kept in rounds:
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
    return left[0], *standing(left[0])[1:]


def plant():
    """The limit on pace would make a car give back all that it gained, so it is blinded too."""
    PARTS.accessories[PLANTED] = replace(
        PARTS.accessories[PLANTED], handling_class=PLANTED_HANDLING
    )
    legality_classes.pace_mph = lambda design, lb: pace_mph(_without(design, PLANTED), lb)


def main(planted=False):
    stock, chance = shipped_specs("duel"), random.Random(1)
    if planted:
        plant()
    found = extremes(stock)
    seeds = [replace(car.design, about="") for car in stock] + list(found.values())
    found |= {name: bred(seeds, taste, chance) for name, taste in TASTES.items()}
    candidates = {name: replace(design, name=name) for name, design in found.items()}
    for name, design in candidates.items():
        print(f"{name:14}", described(design), flush=True)
    best, wins, raced = judged(candidates, stock, PLANTED_ROUNDS if planted else ROUNDS)
    print(f"The best is the {best}, which won {wins} of {raced}.")
    if wins > raced / 2:
        part, worth = best_part(candidates[best])
        print(f"That is too many. It owes most to its {part}, worth {worth:.0f} mph.")


if __name__ == "__main__":
    main(planted="planted" in sys.argv)
