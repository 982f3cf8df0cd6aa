import pygame
import pytest
from msgspec.structs import replace

from ai.levels import Level
from game.profile.settings import BrakingHelpSetting
from game.screens.dialogs.pause import PAD_LOST, PauseMenu
from game.screens.results.screen import ResultsScreen
from game.screens.setup.race_setup import RaceSetupScreen
from maps.catalogue import FIRST_MAP
from physics.controls import TICK_S
from race.grid.default_cars import default_cars
from race.race import Race
from sprites.hud.layout import RoadAhead
from sprites.wording import lap_time, ordinal
from tests.game.events import axis, button, focus_lost, key, unplug
from tests.game.screens.player import Player, name_of

pytestmark = pytest.mark.usefixtures("without_effects")

THROTTLE = pygame.CONTROLLER_AXIS_TRIGGERRIGHT


def test_enter_twice_is_the_first_race():
    player = Player()
    player.keys("RETURN RETURN")
    race = player.screen
    (seat,) = race.match.setup.seats
    assert name_of(race) == "DrivingView"
    assert (race.match.course.name, race.match.setup.laps, race.race.frame.time_s < 0) == (
        FIRST_MAP,
        3,
        True,
    )
    assert [entrant.level for entrant in race.match.setup.entrants].count(Level.ROOKIE) == 11
    assert race.match.setup.entrants[seat].car == default_cars(race.match.course)[0]
    assert seat in (5, 6)


def test_reverse_is_shown_in_the_help(racer):
    assert "Brake / reverse" in racer.read()
    racer.buttons("start")
    assert {"Brake / reverse", "LT"} <= set(racer.read())


@pytest.mark.parametrize("car_up", [False, True])
def test_the_help_keeps_off_the_road_ahead(start, car_up):
    player = start(car_up=car_up)
    player.keys("RETURN RETURN")
    player.read()
    race = player.screen
    lens = race.view.camera.lens(player.canvas.size)
    road = RoadAhead(race.match.course, race.race.frame, race.race.followed, lens)
    assert not road.passes_under(pygame.Rect(race.view.legend_area))


def test_any_pause_leaves_the_state_identical(racer):
    race = racer.screen
    racer.send(key(pygame.KSCAN_UP))
    racer.wait(5.5)
    before = race.match.race.snapshot()
    racer.keys("ESCAPE")
    racer.wait(60)
    racer.app.advance([], 86_400)
    racer.click("SETTINGS")
    racer.keys("ESCAPE")
    assert not racer.shell.sound.racing
    racer.keys("ESCAPE")
    assert racer.screen is race
    assert race.match.race.snapshot() == before


def test_a_hitch_is_not_caught_up(racer):
    before_s = racer.screen.match.race.frame().time_s
    racer.app.advance([], 30)
    assert 0 < racer.screen.match.race.frame().time_s - before_s <= 0.25


def test_the_race_is_the_same_at_any_frame_rate_and_the_picture_moves_evenly(racer):
    race, snapshots = racer.screen, []
    racer.send(key(pygame.KSCAN_UP))
    for frame_s in (1 / 24, 1 / 144):
        racer.keys("BACKSPACE")
        racer.wait(5, frame_s)
        snapshots.append(race.match.race.snapshot())
    assert snapshots[0] == snapshots[1]
    for _ in range(5):
        before_s = race.race.frame.time_s
        racer.app.advance([], TICK_S / 3)
        assert race.race.frame.time_s - before_s == pytest.approx(TICK_S / 3)


def test_launch_to_podium_by_pad_alone(start):
    player = start()
    player.buttons("A A")
    race = player.screen
    player.drive_to_the_flag()
    place = race.race.frame.place[race.race.followed]
    assert {"YOU WIN", f"{ordinal(place)} place"} & set(player.read())
    player.see_results()
    own = race.match.race.results()[place - 1]
    assert (own.driver, own.status) == ("You", "finished")
    assert all(result.status == "finished" for result in race.match.race.results())
    assert f"New personal best: {lap_time(own.best_lap)}" in player.read()
    player.buttons("left A")
    assert isinstance(player.screen, RaceSetupScreen)
    assert lap_time(own.best_lap) in player.read()


def test_unplugging_pauses_and_replugging_restores_the_seat(start):
    player = start()
    player.buttons("A A", pad=3)
    race = player.screen
    player.send(unplug(pad=8))
    assert player.screen is race
    player.send(axis(THROTTLE, 1, pad=3), unplug(pad=3))
    assert PAD_LOST in player.read()
    player.buttons("A", pad=4)
    player.send(axis(THROTTLE, 1, pad=4))
    player.wait(5.5)
    assert abs(race.race.frame.velocity[race.race.followed]) > 5


def test_unplugging_a_pad_that_was_put_down_does_not_pause(racer):
    racer.send(axis(THROTTLE, 1), key(pygame.KSCAN_UP), unplug())
    assert name_of(racer.screen) == "DrivingView"


def test_losing_the_focus_pauses_and_lets_go_of_the_keys(racer):
    race = racer.screen
    racer.send(key(pygame.KSCAN_UP), focus_lost())
    assert isinstance(racer.screen, PauseMenu)
    racer.keys("RETURN")
    racer.wait(5)
    assert abs(race.race.frame.velocity[race.race.followed]) < 0.1


def test_the_button_that_resumes_does_not_call_the_marshals(racer):
    racer.buttons("start")
    racer.send(button(pygame.CONTROLLER_BUTTON_B))
    assert not racer.asked()[racer.screen.race.followed].recover


@pytest.mark.parametrize("keys", ["BACKSPACE", "ESCAPE DOWN RETURN"])
def test_restart_is_a_fresh_grid(racer, keys):
    race = racer.screen
    racer.wait(4.5)
    racer.keys(keys)
    assert racer.screen is race
    assert race.match.race.snapshot() == Race(race.match.course, race.match.setup).snapshot()


def test_a_best_lap_is_saved_in_mid_race_and_an_edited_map_does_not_inherit_it(start, write_ring):
    player = start(laps=3, cars=1)
    player.keys("RETURN RETURN")
    player.drive_until(lambda frame, car: frame.lap[car] == 2)
    best = lap_time(player.screen.race.frame.best_lap_s[0])
    for edit, kept in (({"title": "Renamed"}, True), ({"radius_m": 86}, False)):
        write_ring(**edit)
        later = Player()
        later.keys("RETURN")
        assert (best in later.read()) == kept
        later.keys("DOWN DOWN RIGHT")
        assert best not in later.read()


def test_a_lap_that_was_slowed_for_a_moment_sets_no_record(start, home):
    player = start(cars=1, game_speed=0.5)
    player.keys("RETURN RETURN")
    before_s = player.screen.match.race.frame().time_s
    player.wait(10)
    assert player.screen.match.race.frame().time_s - before_s == pytest.approx(5)
    player.shell.change(game_speed=1.0)
    player.drive_to_the_flag()
    player.wait(4)
    assert isinstance(player.screen, ResultsScreen)
    assert "A slowed lap sets no personal best" in player.read()
    assert not (home / "records.json").exists()


@pytest.mark.parametrize(
    ("setting", "rookies", "helped"),
    [
        (BrakingHelpSetting.ROOKIES, True, True),
        (BrakingHelpSetting.ROOKIES, False, False),
        (BrakingHelpSetting.ALWAYS, False, True),
        (BrakingHelpSetting.NEVER, True, False),
    ],
)
def test_braking_help_follows_its_setting(start, monkeypatch, setting, rookies, helped):
    asked = []
    monkeypatch.setattr(Race, "braking_help", lambda _, car, pedals: asked.append(car) or pedals)
    player = start(braking_help=setting)
    player.keys("RETURN")
    if not rookies:
        player.focus_on("level")
        player.keys("RIGHT")
    player.pick("start")
    player.wait(0.1)
    assert bool(asked) == helped


def test_watching_follows_any_car_by_key_and_by_mouse(start):
    player = start()
    player.pick("ai_race")
    player.keys("RETURN")
    race = player.screen
    assert name_of(race) == "SpectatorView"
    player.keys("RIGHT")
    assert race.view.camera.car == 1
    player.read()
    at = race.view.camera.lens(player.canvas.size).to_screen(race.race.frame.position[0])
    player.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(at.real, at.imag), button=1))
    assert race.view.camera.car == 0
    player.keys("LEFT")
    assert race.view.camera.car == 2


def test_settings_changed_in_a_pause_reach_the_race(racer, monkeypatch):
    lines = []
    monkeypatch.setattr(
        "sprites.overlays.driving_aids.RacingLine.draw", lambda _, *shown: lines.append(shown)
    )
    assert "mph" in racer.read()
    assert len(lines) == 1
    racer.keys("ESCAPE")
    racer.pick("settings", "racing_line", "camera", "car_up", "metric")
    racer.keys("ESCAPE ESCAPE")
    assert "km/h" in racer.read()
    assert len(lines) == 1
    assert racer.screen.view.camera.car_up and racer.screen.view.camera.distance == "far"


def test_a_key_and_a_button_change_the_camera_for_good(racer):
    racer.wait(6)
    racer.read()
    racer.keys("K")
    racer.wait(0.1)
    assert "FAR CAMERA" in racer.read()
    racer.buttons("left")
    racer.wait(0.1)
    assert racer.screen.view.camera.distance == Player().shell.settings.camera == "close"


def test_the_help_shrinks_after_three_starts(racer):
    for _ in range(3):
        racer.wait(2)
        assert "Throttle" in racer.read()
        racer.keys("BACKSPACE")
    assert "All controls" in racer.read() and "Throttle" not in racer.read()
    racer.keys("ESCAPE")
    assert "Throttle" in racer.read()


def test_nothing_offers_push_where_the_rules_have_none(racer):
    race = racer.screen
    setup = replace(race.match.setup, rules=replace(race.match.setup.rules, push=False))
    racer.open_race(race.match.course, setup)
    for keys in ("X", "ESCAPE", "ESCAPE O"):
        racer.keys(keys)
        assert "push" not in " ".join(racer.read()).lower()
