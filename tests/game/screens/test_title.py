import pygame

from ai.levels import Level
from game.input.actions import Action
from game.input.bindings import Bindings
from game.input.signals import Device, Pad
from game.screens.settings.controls import ControlsScreen
from game.screens.setup.race_setup import RaceSetupScreen
from game.screens.title import TitleScreen
from tests.game.events import axis, key
from tests.game.screens.player import Player, name_of


def test_the_demo_race_runs_in_silence():
    player = Player()
    player.wait(1)
    assert player.screen.backdrop.live.frame.time_s > 0.9
    assert not player.shell.sound.racing


def test_escape_does_not_quit_from_the_title_but_quit_does():
    player = Player()
    player.keys("ESCAPE ESCAPE")
    assert isinstance(player.screen, TitleScreen)
    player.keys("RETURN RETURN")
    assert not player.shell.stack


def test_the_next_launch_remembers_the_choices(start):
    player = start()
    player.keys("RETURN UP UP RIGHT")
    player.pick("damage", "weapons", "cars", "laps", "car")
    player.focus_on("level")
    player.keys("LEFT")
    player.pick("start")
    later = Player()
    later.keys("RETURN RETURN")
    setup = later.screen.match.setup
    assert (later.screen.match.course.name, setup.laps, len(setup.entrants)) == ("ring", 2, 4)
    assert setup.weather == "light-rain"
    assert {entrant.level for entrant in setup.entrants} == {None, Level.ACE}
    assert (setup.weapons, setup.rules.damage) == (False, 1)
    assert (
        setup.entrants[setup.seats[0]].car == player.screen.match.setup.entrants[setup.seats[0]].car
    )


def test_a_broken_map_shows_why_and_breaks_nothing(start, home):
    player = start()
    (home / "maps" / "ring.tmx").write_text("<map><objectgroup")
    player.keys("RETURN RETURN")
    assert isinstance(player.screen, RaceSetupScreen)
    assert any(text.startswith("ring.tmx: ") for text in player.read())
    player.keys("DOWN RIGHT UP RETURN")
    assert name_of(player.screen) == "DrivingView"


def test_a_remembered_map_that_has_gone_gives_way_to_the_first(start, home):
    player = start()
    (home / "maps" / "ring.tmx").unlink()
    player.keys("RETURN RETURN")
    assert player.screen.match.course.name != "ring"


def test_the_mouse_hovers_clicks_wheels_and_drags():
    player = Player((1600, 1200))
    player.point_at("WATCH")
    assert player.screen.menu.row.label == "Watch"
    player.click("SETTINGS")
    player.click("mph")
    assert player.shell.settings.metric
    player.point_at("Engines")
    player.send(pygame.Event(pygame.MOUSEWHEEL, y=-1))
    assert player.shell.sound.volumes == (0.8, 0.75, 0.8, 0.8)
    x, y = player.point_at("75%", right=-150)
    player.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1))
    player.send(pygame.Event(pygame.MOUSEMOTION, pos=(0, y + 200)))
    player.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=(0, y + 200), button=1))
    assert player.shell.sound.volumes == (0.8, 0, 0.8, 0.8)
    player.click("Back")
    assert isinstance(player.screen, TitleScreen)


def test_the_titles_last_buttons_stand_side_by_side():
    player = Player()
    player.keys("UP LEFT")
    assert player.screen.menu.row.label == "Settings"
    player.keys("RIGHT")
    assert player.screen.menu.row.label == "Quit"


def test_the_title_leads_with_four_modes_and_a_group_opens_in_place_and_closes():
    player = Player()
    title = player.screen
    assert [row.label for row in title.menu.rows[:4]] == [
        "Race",
        "The Tour",
        "Grand Prix",
        "Career",
    ]
    player.click("MORE RACES")
    assert {"CUP", "TIME TRIAL", "SAVED RACES", "Back"} <= set(player.read())
    assert "QUIT" not in player.read()
    player.keys("ESCAPE")
    assert (player.screen, title.menu.row.label) == (title, "More races")


def test_no_button_of_a_pad_is_taken_for_an_action():
    assert not {*Pad} & {*Action}


def test_a_held_stick_repeats():
    player = Player()
    player.buttons("up up A down down down down")
    player.send(axis(pygame.CONTROLLER_AXIS_LEFTX, 1))
    player.wait(1.2)
    assert player.shell.seats[0].dead_zone == 0.5
    assert Player().shell.settings.dead_zone == 0.5


def test_a_rebound_key_drives_the_car_and_can_be_reset(racer):
    race = racer.screen
    racer.keys("ESCAPE UP UP UP RETURN RETURN RETURN X")
    assert "Throttle is now on X. Push had it, and is now on Up." in racer.read()
    racer.send(key(pygame.KSCAN_X))
    assert racer.asked(race)[race.race.followed].throttle > 0
    racer.keys("UP RETURN")
    assert racer.shell.settings.bindings == Bindings()


def test_a_pad_rebinds_itself_and_can_always_get_out():
    player = Player()
    player.buttons("up up A A A A")
    assert player.shell.settings.bindings.controls(Action.THROTTLE, Device.PAD) == (Pad.A,)
    before = player.shell.settings.bindings
    player.buttons("left A B A start A")
    player.wait(5.1)
    assert isinstance(player.screen, ControlsScreen)
    assert player.shell.settings.bindings == before
    player.buttons("B B")
    assert isinstance(player.screen, TitleScreen)


def test_f11_and_alt_enter_switch_full_screen_and_nothing_else():
    player = Player()
    player.keys("F11")
    assert player.shell.settings.full_screen
    player.send(key(pygame.KSCAN_RETURN, mod=pygame.KMOD_LALT))
    assert not player.shell.settings.full_screen
    assert isinstance(player.screen, TitleScreen)


def test_damaged_files_are_set_aside_the_player_is_told_and_the_game_starts(home):
    home.mkdir()
    for name in ("settings", "records"):
        (home / f"{name}.json").write_text("{oops")
    player = Player()
    assert "records.damaged-1.json" in " ".join(player.read())
    assert "settings.damaged-1.json" in player.shell.messages.waiting[1]
    player.keys("RETURN RETURN")
    assert name_of(player.screen) == "DrivingView"
    assert (home / "settings.damaged-1.json").read_text() == "{oops"
