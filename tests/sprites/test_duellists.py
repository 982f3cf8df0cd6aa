"""The pictures of duelling cars, and what a crash throws."""

from itertools import combinations

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from race.damage.visible import VisibleDamage
from race.frames.fittings import BITS, fittings_in
from race.frames.frame import Part
from race.grid.names_and_liveries import liveries
from rules.cars.car import build
from rules.cars.catalogue import shipped_specs
from rules.cars.design import Paint, Weapon
from rules.cars.drivetrain import Booster
from rules.cars.parts import PARTS
from rules.cars.reading import read_design
from rules.damage.fresh import fresh
from rules.events import Contact, Damage
from rules.phrases import phrase
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.cars.art import bodywork, portrait, right_flank, underside
from sprites.cars.car_sprites import CarSprites
from sprites.cars.road_bodies import BODIES
from sprites.effects.combat import CombatEffects
from sprites.effects.crashes import CrashEffects
from sprites.effects.scrapes import Scrapes
from tests.rules.cars.editing import DUELLISTS
from tests.sprites.scenes import course_named, frame_of, pixels_of, setup_for
from tests.sprites.test_cars import differ, on_asphalt
from tests.sprites.test_combat_effects import only

BARE = replace(read_design(DUELLISTS / "kart.toml"), body="sedan", weapons=())


def picture(length_px=120, paint=portrait, **keys):
    return on_asphalt(build(replace(BARE, **keys)).spec, length_px, paint=paint)


def back_wheels(**keys):
    return {"wheels": replace(BARE.wheels, back=replace(BARE.wheels.back, **keys))}


def armed(name, mount, **keys):
    return {"weapons": (Weapon(name, mount, **keys),)}


def pair_of(**keys):
    setup, spec = setup_for(course_named(), 2), build(replace(BARE, **keys)).spec
    return replace(setup, entrants=tuple(replace(each, car=spec) for each in setup.entrants))


def test_every_road_body_has_a_picture_of_its_own_even_from_afar():
    assert set(BODIES) == {name for name, body in PARTS.bodies.items() if body.suits("duel")}
    for pair in combinations([picture(26, body=body) for body in BODIES], 2):
        assert differ(*pair)
    for paint in (right_flank, underside):
        assert differ(picture(paint=paint), picture(paint=paint, body="subcompact"))


def test_whatever_a_car_carries_shows():
    fitted = [
        {},
        {"sloped": True},
        {"aerodynamics": "streamlined"},
        {"accessories": ("ramplate",)},
        {"livery": Paint(pattern="flames")},
        *({"boosters": (Booster(name),)} for name in PARTS.boosters),
        *(armed("machine-gun", mount) for mount in ("front", "back", "left", "right", "turret")),
        *(armed("heavy-rocket", mount) for mount in ("platform", "roof-pod", "left-pod")),
        *(armed(name, "back") for name in ("minedropper", "oil-jet", "laser", "ice-discharger")),
        armed("spikedropper", "back-left"),
        back_wheels(count=4),
        back_wheels(count=4, side_by_side=True),
        back_wheels(wheelguards=3),
        back_wheels(hub_guards=3),
    ]
    for pair in combinations([picture(**keys) for keys in fitted], 2):
        assert differ(*pair)


@pytest.mark.parametrize(
    ("keys", "lost"),
    [
        ({"weapons": (Weapon("minedropper", "back"),)}, "weapons.back"),
        ({"weapons": (Weapon("oil-jet", "back-left"),)}, "weapons.back"),
        ({"weapons": (Weapon("ice-discharger", "left"),)}, "armour.left"),
        ({"weapons": (Weapon("heavy-rocket", "platform"),)}, "platform"),
        ({"boosters": (Booster("jump-jet"),)}, None),
    ],
)
def test_an_f1_car_shows_its_droppers_jets_and_platform_until_they_are_lost(keys, lost):
    def body(design, *lost):
        spec = build(design).spec
        return pygame.image.tobytes(bodywork(spec, spec.look.livery, 60, frozenset(lost)), "RGBA")

    bare = replace(shipped_specs("f1")[0].design, weapons=())
    assert body(replace(bare, **keys)) != body(bare)
    assert (body(replace(bare, **keys), lost) == body(bare)) == bool(lost)


def test_a_concealed_weapon_is_hidden_and_a_fake_guard_looks_real():
    assert (picture(**armed("machine-gun", "front", concealed=True)) == picture()).all()
    real = picture(**back_wheels(wheelguards=3, hub_guards=3))
    assert (picture(**back_wheels(fake_wheelguards=True, fake_hub_guards=True)) == real).all()


def test_a_frame_tells_of_guards_shot_off_and_rubber_stripped():
    design = replace(BARE, **back_wheels(tyres="plasticore", fake_hub_guards=True))
    condition, visible = fresh(build(design).spec), VisibleDamage(1)
    for part, points in (("hub.back-left", 1), ("tyre.back-left", 3), ("tyre.back-right", 4)):
        condition.parts[part].left -= points
    visible.show(0, condition)
    assert fittings_in(visible.fittings_lost[0]) == {"hub.back-left", "tyre.back-right"}


KITTED = {
    "accessories": ("ramplate",),
    "weapons": (Weapon("heavy-rocket", "roof-pod"), Weapon("minedropper", "back")),
    **back_wheels(wheelguards=3, hub_guards=3),
}


def test_each_loss_shows_on_the_car():
    canvas, setup, pictures = Canvas.hidden((200, 120)), pair_of(**KITTED), []
    fittings = ("guard.back-left", "hub.back-left", "tyre.front-left", "roof-pod")
    for state in (
        {},
        *({"parts": only(part, 0)} for part in (Part.FRONT_ARMOUR, Part.BACK_WEAPONS)),
        {"shed": only(Part.FRONT_RIGHT_TYRE, True, False)},
        *({"fittings_lost": BITS[fitting]} for fitting in fittings),
    ):
        canvas.clear((128, 128, 128))
        CarSprites(canvas, setup).draw(frame_of(2, **state), Lens(0, 34, 0, canvas.size), [0])
        pictures.append(pixels_of(canvas))
    assert all(differ(*pair) for pair in combinations(pictures, 2))


def test_a_car_in_other_colours_keeps_its_pattern():
    car = next(car for car in shipped_specs("duel") if car.look.livery.pattern == "flames")
    assert {each.pattern for each in liveries([car] * 3, [True, False, False])} == {"flames"}


def thrown(events=(), **state):
    pair = pair_of(**KITTED)
    crashes = CrashEffects(course_named(), pair, CombatEffects(pair).particles)
    crashes.update(frame_of(2, 9.99), [])
    crashes.update(frame_of(2, 10.0, **state), events)
    return crashes


def blow(points):
    words = phrase("result.damage", points)
    return Damage(10.0, 0, words, (), {}, words, "collision", "left", points, (("armour", points),))


def test_a_harder_blow_throws_more_from_the_side_that_was_struck():
    pieces = [thrown([blow(points)]).wreckage.pieces for points in (1, 6, 20)]
    assert 0 == len(pieces[0]) < len(pieces[1]) < len(pieces[2])
    assert all(piece.origin.imag < 0 and piece.velocity.imag < 0 for piece in pieces[2])


@pytest.mark.parametrize(
    ("state", "scrap"),
    [
        ({"parts": only(Part.FRONT_ARMOUR, 0)}, "ramplate"),
        ({"parts": only(Part.LEFT_ARMOUR, 0)}, "door"),
        ({"fittings_lost": BITS["hub.back-left.2"]}, "hub"),
        ({"fittings_lost": BITS["roof-pod"]}, "pod"),
    ],
)
def test_what_is_lost_flies_off_once_and_is_soon_gone(state, scrap):
    crashes, canvas = thrown(**state), Canvas.hidden((200, 120))
    crashes.update(frame := frame_of(2, 10.1, **state), [])
    assert [piece.scrap for piece in crashes.wreckage.pieces] == [scrap] * 2
    canvas.clear((0, 0, 0))
    crashes.draw(canvas, Lens(0, 12, 0, canvas.size), frame, raised=False)
    assert pixels_of(canvas).any()
    for time_s in np.arange(10.5, 12.5, 0.4):
        crashes.update(frame_of(2, time_s, **state), [])
    assert not crashes.wreckage.pieces


def test_a_scrape_lasts_while_the_cars_touch():
    scrapes = Scrapes(course_named())
    scrapes.begin(Contact(10.0, 0, "right", 3000, 5, 0, 1.15, 1, "left", 3000))
    touching, apart = (frame_of(2, position=[0, 1 + y * 1j], velocity=30) for y in (2.3, 3))
    assert [(car, round(at.imag)) for car, at in scrapes.points(touching)] == [(0, 1)]
    assert not list(scrapes.points(apart)) and not list(scrapes.points(touching))
