"""Gunfire and damage, in the view and on the HUD."""

from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from race.frames.frame import Out, Part, Piece
from rules.combat.aim import Aim, Hold
from rules.events import Explosion, PartLost, Retirement, Shot
from rules.phrases import phrase
from sprites.camera import Camera, Lens
from sprites.canvas import Canvas
from sprites.cars.car_sprites import CarSprites
from sprites.cars.debris import draw_debris
from sprites.effects.combat import CombatEffects
from sprites.effects.gunfire import path_of
from sprites.hud.damage import DAMAGE_SIZE, draw_damage
from sprites.hud.pen import Pen
from sprites.overlays.target_marks import EDGE_PX, chance_words, in_view
from sprites.view import RaceView
from tests.sprites.scenes import course_named, frame_of, pixels_of, procession, setup_for
from tests.sprites.test_hud import YOU, Dashboard
from tests.sprites.text_checks import WINDOW_SIZES, assert_text_is_clear

GREY = (128, 128, 128)


def shot(family="gun", result="hit", time_s=10.0):
    return Shot(time_s, 0, "to hit", (3, 4), {}, result, 1, "gun", family, "front", "body", 7, 0.5)


def only(part, value, others=1.0):
    return np.where(np.arange(len(Part)) == part, value, others)


def all_differ(pictures, pixels=10):
    return all((np.abs(a - b) > 20).sum() > pixels for a, b in combinations(pictures, 2))


@pytest.fixture
def canvas():
    return Canvas.hidden((320, 200))


@pytest.fixture
def pair():
    return setup_for(course_named(), 2)


def test_a_hit_ends_on_the_target_and_a_miss_passes_clear_of_it():
    frame = frame_of(2, position=[0, 30])
    assert path_of(shot(), frame)[1] == 30
    start, end = path_of(shot(result="miss"), frame)
    assert end.real > 35 and abs(((30 - start) / (end - start)).imag * abs(end - start)) > 2.5


def test_each_weapon_and_a_miss_look_different(canvas, pair):
    pictures = []
    for events in (
        [],
        *([shot(each)] for each in ("gun", "rocket", "laser")),
        [shot("laser", "miss")],
    ):
        battle, frame = CombatEffects(pair), frame_of(2, 10.08, position=[0, 25])
        battle.update(frame, events)
        canvas.clear(GREY)
        battle.draw(canvas, Lens(15, 8, 0, canvas.size), frame, raised=False)
        pictures.append(pixels_of(canvas))
    assert all_differ(pictures)


@pytest.mark.parametrize("time_s", [9.9, 10.7], ids=["back", "forward"])
def test_a_jump_in_time_ends_what_is_passing(pair, time_s):
    battle = CombatEffects(pair)
    battle.update(frame_of(2, 10.0), [shot(), Explosion(10.0, 1)])
    assert battle.shots and battle.particles.alive(10.7).any()
    battle.update(frame_of(2, time_s), [])
    assert not battle.shots and not battle.particles.alive(10.7).any()


def test_one_frame_alone_shows_a_cars_state(canvas, pair):
    lens, pictures = Lens(0, 30, 0, canvas.size), []
    losable = (Part.FRONT_LEFT_TYRE, Part.BACK_RIGHT_TYRE, Part.AIRDAM, Part.SPOILER)
    for state in (
        {},
        {"parts": only(Part.LEFT_ARMOUR, 0.7)},
        {"parts": only(Part.LEFT_ARMOUR, 0)},
        {"out": Out.EXPLODED},
        {"burning": True},
        {
            "debris_position": [3j],
            "debris_heading": [0],
            "debris_kind": [Piece.WHEEL],
            "debris_deck": [1],
            "debris_car": [0],
        },
        *({"shed": only(part, True, False)} for part in losable),
    ):
        frame = frame_of(2, **state)
        canvas.clear(GREY)
        draw_debris(canvas, pair, frame, lens, raised=False)
        CarSprites(canvas, pair).draw(frame, lens, [0])
        CombatEffects(pair).draw(canvas, lens, frame, raised=False)
        pictures.append(pixels_of(canvas))
    assert all_differ(pictures)


def test_a_cleared_wreck_vanishes_and_shake_can_be_turned_off(canvas, pair):
    course, camera = course_named(), Camera()

    def picture(events=(), shakes=True, **values):
        view = RaceView(canvas, course, pair)
        view.shakes = shakes
        for time_s, due in ((9.99, ()), (10.0, events)):
            frame = procession(course, 2, 100, 0, time_s=time_s, **values)
            view.update(frame, due)
        camera.follow(frame, 0)
        view.draw(frame, camera)
        return pixels_of(canvas)

    assert (picture(cleared=True) == picture(cleared=True, burning=True, heading=2)).all()
    assert (picture(cleared=True) != picture()).any()
    jolt, corner = [PartLost(10.0, 0, "spoiler")], np.s_[:, :30]
    assert (picture(jolt, shakes=False)[corner] == picture()[corner]).all()
    assert (picture(jolt) != picture(jolt, shakes=False)).any()


def test_the_diagram_shows_every_part_without_colour(canvas):
    pen = Pen(canvas, canvas.rect.move_to(size=DAMAGE_SIZE), 1, 1)

    def grey(parts, hit_s=-np.inf):
        canvas.clear()
        draw_damage(pen, frame_of(parts=parts), 0, np.full(len(Part), hit_s))
        return pixels_of(canvas) @ (0.3, 0.59, 0.11)

    whole = grey(1)
    for part in Part:
        assert all_differ([whole, *(grey(only(part, left)) for left in (0.5, 0, np.nan))]), part
    assert all_differ([whole, grey(1, hit_s=9.95)])


def test_the_sight_gives_the_chance_or_the_reason():
    assert chance_words(frame_of(hold=Hold.READY, chance=0.583, aim=Aim.TYRES), 0) == "58% tyres"
    assert len({chance_words(frame_of(hold=hold), 0) for hold in Hold}) == len(Hold) - 2


def test_the_sign_of_a_car_out_of_view_is_on_the_line_to_it(canvas):
    lens, frame = Lens(0j, 1.0, 0.0, canvas.size), frame_of(3, position=[0j, 400 + 100j, 30 + 20j])
    far, near = (in_view(canvas, frame, lens, 0, other) - lens.to_screen(0j) for other in (1, 2))
    assert far == pytest.approx((160 - EDGE_PX * canvas.hud_scale) * (1 + 0.25j), abs=2)
    assert near == 30 + 20j


def test_each_loss_gets_a_line_for_a_while():
    board = Dashboard()
    board.show()
    shown = board.show([PartLost(10.1, YOU, "spoiler")], time_s=10.1, burning=True)
    assert {"Spoiler lost", "On fire!"} <= set(shown)
    assert not {"Spoiler lost", "On fire!"} & set(board.show(time_s=12.0, burning=True))


def test_a_car_that_is_out_is_told_why_even_if_the_event_was_skipped():
    assert {"The fuel has run out", "OUT"} <= set(Dashboard().show(out=Out.FUEL, finished=True))


def test_a_race_without_weapons_or_damage_shows_neither():
    setup = setup_for(course_named())
    shown = Dashboard(replace(setup, rules=replace(setup.rules, damage=0))).show()
    assert not {"ENGINE", "AIM: BODY"} & set(shown)


@pytest.mark.parametrize("size", WINDOW_SIZES)
def test_no_text_is_clipped_or_overlaps_in_a_fight(size):
    board = Dashboard(size=size, personal_best_s=40.0)
    lost = [PartLost(10.0, YOU, f"driver's light impact armour {n}") for n in range(5)]
    for hold in (Hold.READY, Hold.GUNNER, Hold.OUT_OF_CONTROL):
        state = {"hold": hold, "target": 1, "chance": 1, "shots": 1200, "aim": Aim.TYRES}
        board.show(lost, options={"fire_key": "Right Shoulder"}, surface=2, **state)
        assert_text_is_clear(board.canvas)
    board.show(
        [Retirement(10.0, YOU, "destroyed", phrase("plain.text", "Wrecked by a long story " * 4))],
        out=Out.ENGINE,
    )
    assert_text_is_clear(board.canvas)


def test_a_wreck_counts_down_to_its_spare():
    shown = Dashboard().show(out=Out.ENGINE, time_s=10.0, spare_due_s=12.5)
    assert {"SPARE CAR IN 3", "The engine is dead"} <= set(shown)


def test_a_wrecked_driver_is_told_who_did_it():
    board = Dashboard()
    wreck = Retirement(10.0, YOU, "retired", phrase("out.engine_destroyed"), "gunfire", by=0)
    told = f"Knocked out by {board.setup.entrants[0].driver}: the engine was destroyed"
    assert told in board.show([wreck], out=Out.ENGINE)
