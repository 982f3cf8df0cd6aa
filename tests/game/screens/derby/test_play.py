import cmath
import math

import pytest
from msgspec.structs import replace

from game.screens.derby.corner_outlook import outlook
from game.screens.derby.draft import AnimalChooser
from game.screens.derby.move_chooser import RunChooser
from game.screens.derby.notes import ending
from game.screens.derby.planned_run import PlannedRun
from game.screens.derby.yes_no_chooser import YesNoChooser
from game.screens.results.screen import ResultsScreen
from race.derby.venue import venue_of
from rules.derby.animals import load_animal
from rules.derby.moves import Act, Aim, Answer, Pace
from rules.house import TABLETOP
from sprites.derby.ground import DerbyGround
from tests.game.screens.tabletop.players import TabletopPlayer

GOAT = """version = 1
name = "Lala"
species = "Goat"
acceleration = 7
braking = 8
overtake = 4
defence = 5
"""


@pytest.fixture(autouse=True)
def unpainted(monkeypatch):
    """Painting the circuit is most of a frame's cost. test_loading.py takes a real picture."""
    monkeypatch.setattr(DerbyGround, "draw", lambda *_: None)


def by_keys(player, chooser):
    player.keys("RIGHT RETURN" if isinstance(chooser, AnimalChooser) else "H RETURN")


def by_pad(player, chooser):
    player.pad("DPAD_RIGHT" if isinstance(chooser, AnimalChooser) else "X")
    player.pad("A")


def by_mouse(player, chooser):
    if isinstance(chooser, AnimalChooser):
        player.click(player.match.game.roster[chooser.focus].name)
    else:
        player.click("Hint")
        player.click(chooser.commands()[0].label)


def place(player, car, yards, speed):
    """On the middle of the road, so far from the finish line."""
    racer, track = player.match.state.racers[car], player.match.game.track
    racer.spot, racer.speed = track.spot_at(yards * track.yard_m), speed
    racer.degrees = track.onward(racer.spot.station_m)
    player.screen.animations.skip()
    player.screen.board.show(player.match.state)


@pytest.mark.parametrize("choose", [by_keys, by_pad, by_mouse])
def test_one_device_plays_a_whole_derby(player, course, choose):
    player.start_derby(course, count=2)
    while chooser := player.await_choice():
        before = len(player.match.moves)
        choose(player, chooser)
        assert len(player.match.moves) > before
    assert isinstance(player.screen, ResultsScreen)
    assert player.match.state.racers[0].status == "finished"
    winner = player.match.names[player.match.state.finishers[0]]
    assert f"{winner} wins!" in player.read()
    assert "PLAY AGAIN" in player.read()


def test_the_set_up_screen_seats_people_with_their_own_animals_and_house_rules(player, home):
    (home / "animals").mkdir(parents=True)
    (home / "animals" / "goat.toml").write_text(GOAT)
    (home / "animals" / "broken.toml").write_text("name = 3")
    player.click("TABLETOP")
    player.click("Animal derby")
    assert any("broken.toml" in text for text in player.read())
    player.keys("DOWN DOWN DOWN DOWN RIGHT DOWN DOWN RIGHT DOWN RIGHT")
    player.click("Roll for the draft")
    setup = player.match.setup
    assert [seat.level for seat in setup.seats] == [None, None, *["club"] * 4]
    assert not setup.rules.derby_balance
    assert player.match.course.name == "edelweiss"
    assert setup.roster[-1].name == "Lala"


def test_a_seventh_card_scrolls_into_sight(player, course):
    goat = replace(load_animal("hog"), name="Lala")
    player.start_derby(course, count=1, extra_animals=[goat]).await_choice()
    assert "Lala" not in player.read()
    player.click("More")
    player.click("Lala")
    assert player.match.names == ["Lala"]


def test_dragging_the_arrow_sets_pace_and_direction_and_a_click_on_its_tip_goes(player, course):
    player.start_derby(course, "mustang")
    place(player, 0, 2, 12)
    plan, racer = player.await_choice().plan, player.match.state.racers[0]
    assert "Accelerate to 22" in player.read()
    degrees = racer.degrees + 5
    near = racer.spot.point + cmath.rect(8 * plan.track.yard_m, math.radians(degrees))
    player.drag(plan.tip.point, near)
    assert "Brake to 6" in player.read()
    assert not player.match.moves
    shown = plan.forecast.path.end
    player.drag(shown.point, shown.point)
    assert player.match.moves == [Pace(False), Aim(pytest.approx(degrees % 360))]
    assert racer.spot == shown


def test_the_keys_steer_into_a_wall_which_the_arrow_foretells(player, course):
    player.start_derby(course, "ostrich")
    place(player, 0, 20, 10)
    plan = player.await_choice().plan
    for _ in range(80):
        if plan.forecast.path.stop != "obstacle":
            player.keys("LEFT")
    assert "Hits an obstacle: stunned" in player.read()
    player.keys("RETURN")
    player.wait(1.5)
    assert "dizzy" in player.heard


def test_the_arrow_tells_of_the_pit_lane_and_the_grass(player, course):
    player.start_derby(course, "mustang")
    track = player.match.game.track
    place(player, 0, track.pit_doors[0].station_m / track.yard_m - 4, 0)
    plan, told = PlannedRun(player.match, None, 0), set()
    for degrees in range(0, 360, 2):
        plan.steer(degrees)
        told.add(ending(plan).text)
    assert {"Pit lane: points and repairs", "Off the track: speed 0", "Wrong way"} <= told


def test_a_corner_that_is_said_to_be_makeable_can_be_driven(course):
    venue, wolf, verdicts = venue_of(course), load_animal("wolf"), set()
    track = venue.track
    for yards in range(0, 540, 20):
        spot = track.spot_at(yards * track.yard_m)
        verdict, stops = outlook(venue.planner.road, wolf, spot, 30, math.inf)
        verdicts.add(verdict)
        for speed, stop in zip((23, 16, 9), stops[1:] * (verdict != "too fast"), strict=False):
            path = track.trace(spot, math.degrees(cmath.phase(stop - spot.point)), speed)
            assert (path.left_at, path.stop) == (None, None)
            spot = path.end
    assert verdicts == {"clear", "brake", "too fast"}


def test_an_action_is_previewed_for_nothing_and_paid_for_with_the_move(player, course):
    player.start_derby(course, "mustang").await_choice()
    racer = player.match.state.racers[0]
    player.click("Gallop")
    assert "Accelerate to 20" in player.read()
    player.keys("ESCAPE")
    assert "Accelerate to 10" in player.read()
    assert racer.points == 4
    player.keys("TAB RETURN")
    assert (racer.points, racer.speed) == (3, 20)


def test_an_action_out_of_reach_says_why(player, course):
    player.start_derby(course, "troll hog", people=2)
    place(player, 1, -17, 0)
    player.await_choice()
    assert {"Costs 1 point", "Nobody within 10 yards"} <= set(player.read())
    player.keys("TAB RETURN")
    assert player.match.moves == [Act("rock", 1)]


def test_a_split_move_is_aimed_leg_by_leg(player, course):
    player.start_derby(course, "wolf").await_choice()
    player.keys("TAB TAB RETURN")
    player.await_choice()
    player.keys("DOWN DOWN RETURN")
    player.await_choice()
    assert "Run 2" in player.read()
    assert player.match.moves[-1].yards == 5


def test_after_a_die_the_arrow_is_aimed_again_the_same_way(player, course):
    player.start_derby(course, "bull", rules=replace(TABLETOP, derby_acceleration_dice=True))
    plan = player.await_choice().plan
    assert "The dice may make it 9 to 12" in player.read()
    player.keys("RIGHT RETURN")
    assert player.match.moves == [Pace(True)]
    assert player.await_choice().plan.degrees == plan.degrees


def test_two_people_fight_a_showdown_with_its_odds_in_sight(player, course):
    rules = replace(TABLETOP, derby_showdown_dice=True)
    player.start_derby(course, "mustang wolf", people=2, rules=rules)
    place(player, 0, 2, 0)
    place(player, 1, 7, 8)
    player.await_choice()
    assert "Pass 38%" in player.read()  # 3 + 10 - 8 - 5 is 0, and a d4 beats a d4 in 6 of 16.
    player.keys("RETURN")
    assert isinstance(player.await_choice(), YesNoChooser)
    assert any(text.startswith("You hold the place: 62%") for text in player.read())
    player.click("DEFEND")
    assert player.match.moves[-1] == Answer(True)
    player.wait(0.8)
    assert "SHOWDOWN" in player.read()
    assert "dice" in player.heard


def test_a_second_press_of_skip_makes_no_move(player, course):
    player.start_derby(course, "mustang").keys("RETURN RETURN")
    assert isinstance(player.screen.chooser, RunChooser)
    assert not player.match.moves


def test_a_tip_is_shown_once(player, course):
    player.start_derby(course, "mustang").await_choice()
    assert "DRAG THE ARROW" in player.read()
    player.keys("RETURN")
    player.await_choice()
    assert "SPEED CARRIES OVER" in player.read()
    player.start_derby(course, "mustang").await_choice()
    assert "DRAG THE ARROW" not in player.read()


@pytest.mark.parametrize(("size", "choices"), [((1024, 640), 26), ((3840, 2160), 8)])
def test_no_text_is_clipped(home, course, size, choices, monkeypatch):
    player, cut = TabletopPlayer(size), []
    lettering = player.canvas._lettering
    fit = lettering._fit

    def fit_and_note(line, *args, **more):
        fitted = fit(line, *args, **more)
        cut.extend([line] * (fitted[0] != line))
        return fitted

    def look():
        assert player.read()
        cut.extend(t.text for t in player.canvas.text_log if not t.viewport.contains(t.rect))

    monkeypatch.setattr(lettering, "_fit", fit_and_note)
    player.click("TABLETOP")
    player.click("Animal derby")
    look()
    player.start_derby(course, people=6)
    for _ in range(choices):
        chooser = player.await_choice()
        if isinstance(chooser, RunChooser):
            player.keys("TAB")
        look()
        by_keys(player, chooser)
    player.keys("I")
    look()
    assert not cut
