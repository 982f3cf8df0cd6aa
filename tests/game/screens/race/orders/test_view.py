import pygame
import pytest
from msgspec.structs import replace

from game.destinations import Place
from game.screens.race.orders.tips import ARROW, TURN
from race.match.commands import StandIn
from race.match.match import Match
from race.orders.hot_seat import shared_by
from race.orders.trial_drive import TrialDrive
from race.replay.playback import Replay
from race.saves.files import saves_folder
from race.saves.realtime import resume_race
from race.seats import Controller
from tests.game.events import axis, button, key
from tests.game.screens.on_track import wreck
from tests.game.screens.player import Player, name_of
from tests.race.scenes import ai_race, lights_out, own_race, place, write_map

RING = [(100, 0), (160, 0), (200, 40), (160, 80), (100, 80), (40, 80), (0, 40), (40, 0)]


@pytest.fixture(scope="module")
def ring(tmp_path_factory):
    return write_map(tmp_path_factory.mktemp("ordering") / "ring.tmx", RING)


def at_the_start(race, size=(1024, 640)):
    player = Player(size)
    player.shell.go.race(Match(lights_out(race)))
    return player


def pad(player, *names):
    for name in names:
        code = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
        player.send(button(code), button(code, False))


def test_an_order_says_whether_it_is_safe_and_what_makes_it_difficult(ring):
    player = at_the_start(own_race(ring)[0])
    player.keys("O")
    player.wait(0.5)
    assert {"CONTROL", "Safe", "DIFFICULTY", "Accelerating", "In all"} <= set(player.read())


def test_the_keyboard_alone_plays_it(ring):
    race, _ = own_race(ring)
    player = at_the_start(race)
    player.keys("O")
    editor = player.screen.view.editor
    suggested = editor.order
    player.wait(0.5)
    assert race.time_s == 0 and TURN.title.upper() in player.read()
    player.keys("DOWN RIGHT X V")
    assert editor.order.pedal < suggested.pedal and editor.order.steer > suggested.steer
    assert editor.order.push and editor.order.reverse
    player.keys("Z")
    assert editor.order == suggested
    player.keys("RETURN")
    player.wait(1.5)
    assert race.state.tick == 60 and ARROW.title.upper() in player.read()
    player.keys("O")
    player.wait(1.5)
    assert name_of(player.screen) == "DrivingView" and race.state.tick > 60


def test_the_pad_alone_plays_it(ring):
    race, _ = own_race(ring, weapons=True)
    player = at_the_start(race)
    pad(player, "BACK", "RIGHTSHOULDER", "DPAD_DOWN")
    editor = player.screen.view.editor
    before = editor.order
    player.send(axis(pygame.CONTROLLER_AXIS_LEFTX, 1), axis(pygame.CONTROLLER_AXIS_LEFTX, 0))
    player.send(axis(pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 1))
    assert before.push and editor.order.steer > before.steer and editor.order.fire
    pad(player, "A", "A", "BACK")
    assert race.state.tick == 60 and name_of(player.screen) == "DrivingView"


def test_the_sights_show_the_target_that_the_order_names(ring):
    race, car = own_race(ring, count=3, weapons=True)
    for each, (station_m, offset_m) in enumerate([(16, -2), (2, 0), (22, 3)]):
        place(lights_out(race), each, station_m, offset_m)
    race.state.targeting.free[:] = True
    player = at_the_start(race)
    player.keys("O")
    editor = player.screen.view.editor
    first = editor.ahead.shot.target
    player.keys("TAB")
    assert {first, editor.sighted(race.frame()).target[car]} == {0, 2}


def test_the_mouse_alone_plays_it(ring):
    race, car = own_race(ring)
    place(lights_out(race), car, 10, speed_mps=25)
    player = at_the_start(race)
    player.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(5, 5), button=pygame.BUTTON_RIGHT))
    player.click("GIVE ORDERS")
    player.wait(1)
    screen = player.screen
    wanted = screen.view.editor.tip.region.place(0.4 - 0.3j)
    at = screen.view.camera.lens(player.canvas.size).to_screen(wanted)
    player.read()
    kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    player.send(*(pygame.Event(kind, pos=(at.real, at.imag), button=1) for kind in kinds))
    player.click("Go")
    player.wait(1.2)
    assert abs(race.state.fleet.bodies.position[car] - wanted) < 1
    player.click("Real time")
    assert name_of(player.screen) == "DrivingView"


def test_enter_alone_drives_a_lap_that_is_replayed_but_sets_no_record(ring):
    race, car = own_race(ring, laps=1)
    player = at_the_start(race)
    racing = player.screen
    player.keys("O")
    while name_of(player.screen) == "OrdersView":
        player.keys("RETURN RETURN")
        assert race.time_s < 30
    assert race.results()[0].status == "finished"
    assert not {"contact", "recovery"} & {event.kind for event in racing.match.events}
    assert racing.race.best_laps(car).best_s is None
    player.see_results()
    assert Replay(racing.race.replay_path).results()[car].time == race.results()[0].time


def test_a_race_saved_in_mid_turn_goes_on_with_the_next_persons_order(ring):
    setup = shared_by(own_race(ring, count=3)[0].setup, 2)
    player = Player((1024, 640))
    player.shell.go.race(Match.start(ring, setup, by_orders=True))
    player.wait(6)
    player.keys("RETURN X F5")
    (path,) = saves_folder().iterdir()
    later = at_the_start(resume_race(path))
    later.wait(0.3)
    assert "TURN 1: PLAYER 2" in later.read() and later.screen.view.editor.order.push
    later.keys("RETURN RETURN O")
    later.wait(1.5)
    assert name_of(later.screen) == "DrivingView" and later.screen.match.race.time_s > 1


def test_a_spectator_who_changes_nothing_changes_nothing(ring):
    race, twin = ai_race(ring, count=3), ai_race(ring, count=3)
    player = at_the_start(race)
    player.wait(0.3)
    player.keys("O N RETURN")
    player.wait(1.2)
    assert "The AI's order" in player.read()
    player.keys("O")
    player.wait(0.3)
    while twin.state.tick < race.state.tick:
        twin.step({})
    assert race.time_s > 1.3 and twin.snapshot() == race.snapshot()


def test_orders_for_several_people_are_chosen_at_set_up():
    player = Player((1024, 640))
    player.shell.go.to(Place.QUICK_RACE)
    player.point_at("Real time")
    player.keys("RIGHT RIGHT RIGHT")
    player.click("START RACE")
    player.wait(0.1)
    assert name_of(player.screen) == "OrdersView" and len(player.screen.view.turns.people) == 3
    later = Player((1024, 640))
    later.shell.go.to(Place.QUICK_RACE)
    assert "Orders, 3 people" in later.read()
    later.shell.go.to(Place.AI_RACE)
    later.click("WATCH RACE")
    later.wait(0.1)
    assert name_of(later.screen) == "SpectatorView"


def test_a_save_of_several_people_giving_orders_resumes_with_no_joining():
    player = Player((1024, 640))
    player.shell.go.to(Place.QUICK_RACE)
    player.point_at("Real time")
    player.keys("RIGHT RIGHT RIGHT")
    player.click("START RACE")
    player.wait(0.1)
    player.keys("F5")
    saved, people = player.screen.match.race, player.screen.view.turns.people
    player.shell.quit()

    later = Player((1024, 640))
    later.pick("continue")
    later.wait(0.1)
    assert name_of(later.screen) == "OrdersView" and later.screen.view.turns.people == people
    resumed = later.screen.match.race
    assert len(people) == 3 and resumed.setup == saved.setup and resumed.time_s >= saved.time_s


def test_no_frame_rehearses_more_than_once(ring, monkeypatch):
    player, rehearsals, begin = at_the_start(own_race(ring, count=2)[0]), [], TrialDrive.__init__
    monkeypatch.setattr(TrialDrive, "__init__", lambda *all_: rehearsals.append(1) or begin(*all_))

    def by_frame(name):
        counts = []
        for events in ([key(getattr(pygame, f"KSCAN_{name}"))], [], [], [], []):
            rehearsals.clear()
            player.send(*events)
            player.read()
            counts.append(len(rehearsals))
        return counts

    assert sorted(by_frame("O")) == [0, 0, 1, 1, 1]
    assert by_frame("X") == [1, 1, 0, 0, 0]
    assert by_frame("LEFT") == [1, 0, 0, 0, 0]


@pytest.mark.parametrize("size", [(1024, 640), (3840, 2160)])
def test_no_text_is_clipped(ring, size):
    race, car = own_race(ring, count=2, weapons=True)
    place(lights_out(race), car, 10, speed_mps=60)
    player = at_the_start(race, size=size)
    player.keys("O X")
    player.screen.race.world.draw = lambda *_: None
    player.screen.update(1)
    assert "Back on the road" in player.read()
    texts = player.canvas.text_log
    for index, drawn in enumerate(texts):
        assert drawn.viewport.contains(drawn.rect), drawn.text
        core = drawn.rect.scale_by(1, 0.5)
        assert not [other.text for other in texts[:index] if core.colliderect(other.rect)]


def test_a_race_that_ended_by_orders_starts_again_by_orders(ring):
    player = at_the_start(own_race(ring)[0])
    player.keys("O RETURN")
    wreck(player)
    player.wait(1)
    assert name_of(player.screen) == "DrivingView"
    player.keys("BACKSPACE")
    assert name_of(player.screen) == "OrdersView" and player.screen.match.time_s < 0
    player.keys("O BACKSPACE")
    assert name_of(player.screen) == "DrivingView"


def test_one_wheel_between_two_people_leaves_no_car_without_a_driver(ring):
    setup = shared_by(own_race(ring, count=3)[0].setup, 2)
    second_ahead = replace(setup, entrants=setup.entrants[::-1])
    player = Player()
    player.shell.go.race(match := Match.start(ring, second_ahead, by_orders=True))
    for keys in ("O", "BACKSPACE"):
        player.keys(keys)
        player.wait(0.1)
        driven = [seat for seat in match.people if match.controller(seat) is Controller.PERSON]
        assert driven == [player.screen.view.cockpit.seat] == match.people[:1]


def test_a_race_resumes_with_the_wheel_in_the_hands_of_whoever_had_it(ring):
    match = Match.start(ring, shared_by(own_race(ring, count=3)[0].setup, 2))
    first, second = match.people
    match.send(first, StandIn())
    player = Player()
    player.shell.go.race(match)
    assert player.screen.view.cockpit.seat == second and player.screen.view.cockpit.driving
