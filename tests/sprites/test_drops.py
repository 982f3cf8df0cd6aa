import dataclasses

import numpy as np
import pygame
from msgspec.structs import replace

from game.sound import drops
from game.sound.combat import hit_scored
from race.setup import Seat, line_up
from rules.combat.counters import Counter
from rules.events import RunOver
from sprites.broadcast.captions import caption_of
from sprites.camera import Camera, Lens
from sprites.canvas import Canvas
from sprites.drops.counters import CounterSprites
from sprites.hud.display import Hud
from sprites.hud.messages import news_of
from tests.race.weapons.layers import layer
from tests.sprites.scenes import course_named, frame_of, setup_for

SIZE = (120, 60)


def with_counter(frame, kind, position):
    slot = {"kind": kind, "position": position, "heading": 0.0, "deck": 1, "laid_s": 10.0}
    arrays = {f"counter_{name}": np.array([value]) for name, value in slot.items()}
    return dataclasses.replace(frame, **arrays)


def covered(canvas, kind, time_s):
    """Which pixels a counter that was laid at 10 s covers, from as far off as a camera goes."""
    frame, lens = with_counter(frame_of(time_s=time_s), kind, 0j), Lens(0j, 4.0, 0.0, SIZE)
    canvas.clear((0, 0, 0))
    sprites = CounterSprites(canvas, setup_for(course_named(), 1))
    sprites.draw_ground(frame, lens, raised=False)
    sprites.draw_air(frame, lens, np.zeros(1, bool))
    return pygame.surfarray.array3d(canvas.snapshot()).any(axis=2)


def test_each_counter_shows_before_it_is_ready_and_has_its_own_shape():
    canvas, kinds = Canvas.hidden(SIZE), list(Counter)[1:]
    assert all(covered(canvas, kind, 10.4).sum() > 150 for kind in kinds)
    shapes = {
        covered(canvas, kind, 11.5).tobytes() for kind in kinds if kind != Counter.SPEAR_MINES
    }
    assert len(shapes) == len(kinds) - 1, "spear mines lie on the same patch as mines"


def test_only_a_car_with_something_to_use_has_the_panel():
    course, canvas, shown = course_named(), Canvas.hidden(), []
    for car in (layer("oil-jet"), layer()):
        setup = line_up(course, [car], [], seed=1, count=1, seats=[Seat(car)])
        frame, camera, canvas.text_log = frame_of(use_left=7, use_ready=True), Camera(), []
        camera.follow(frame, 0)
        Hud(canvas, course, setup).draw(frame, camera, use_key="Z")
        shown.append({"Oil", "7", "Z uses"} <= {each.text for each in canvas.text_log})
    assert shown == [True, False]


def test_the_layer_is_told_of_a_hit_and_not_of_a_miss():
    hit, names = RunOver(5.0, 1, "spikes", (2,), {}, "hit", 0, 4, 0.0, 0.0), ["Ann", "Bo"]
    car, message = news_of(hit, names)
    assert (car, message.title, message.detail) == (0, "SPIKES: HIT", "Bo")
    assert hit_scored in [sound.make for sound in drops.noises_of(hit, 0)]
    assert caption_of(hit, setup_for(course_named())).tag == "SPIKES"
    miss = replace(hit, result="missed")
    assert not (news_of(miss, names) or drops.noises_of(miss, 0))


def test_every_counter_has_sounds_that_can_be_made():
    assert set(drops.SOUNDS) == {kind.label for kind in Counter if kind}
    for make in {make for pair in drops.SOUNDS.values() for make in pair}:
        assert 0.99 < np.abs(make()).max() <= 1


def test_a_sign_marks_a_mine_dead_ahead_and_not_one_to_the_side():
    canvas, signs = Canvas.hidden(SIZE), []
    for position in (30 + 0j, 30 + 7j, -30 + 0j):
        frame = with_counter(frame_of(velocity=40 + 0j), Counter.MINES, position)
        canvas.clear((0, 0, 0))
        sprites = CounterSprites(canvas, setup_for(course_named(), 1))
        sprites.draw_warning(frame, Lens(0j, 4.0, 0.0, SIZE), 0)
        signs.append(pygame.surfarray.array3d(canvas.snapshot()).any())
    assert signs == [True, False, False]
