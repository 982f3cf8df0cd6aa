import cmath
import math

import pytest
from msgspec.structs import replace

from game.screens.derby.corner import outlook
from game.screens.derby.draft import AnimalChooser
from game.screens.derby.move_chooser import RunChooser
from game.screens.derby.notes import ending
from game.screens.derby.planned_run import PlannedRun
from game.screens.derby.yes_no_chooser import YesNoChooser
from game.screens.results.screen import ResultsScreen
from race.derby.venue import venue_of
from rules.derby.animals import load_animal
from rules.derby.moves import Act, Aim, Answer, Pace
from rules.house import DEFAULT
from sprites.derby.ground import DerbyGround
from tests.game.screens.derby.jockey import Jockey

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
    """Painting the circuit is most of a frame's cost. test_filing.py takes a real picture."""
    monkeypatch.setattr(DerbyGround, "draw", lambda *_: None)


def by_keys(jockey, chooser):
    jockey.keys("RIGHT RETURN" if isinstance(chooser, AnimalChooser) else "H RETURN")


def by_pad(jockey, chooser):
    jockey.pad("DPAD_RIGHT" if isinstance(chooser, AnimalChooser) else "X")
    jockey.pad("A")


def by_mouse(jockey, chooser):
    if isinstance(chooser, AnimalChooser):
        jockey.click(jockey.race.game.roster[chooser.focus].name)
    else:
        jockey.click("Hint")
        jockey.click(chooser.commands()[0].label)


def place(jockey, car, yards, speed):
    """On the middle of the road, so far from the finish line."""
    racer, track = jockey.race.state.racers[car], jockey.race.game.track
    racer.spot, racer.speed = track.spot_at(yards * track.yard_m), speed
    racer.degrees = track.onward(racer.spot.station_m)
    jockey.screen.animations.skip()
    jockey.screen.board.show(jockey.race.state)


@pytest.mark.parametrize("choose", [by_keys, by_pad, by_mouse])
def test_one_device_plays_a_whole_derby(jockey, course, choose):
    jockey.sit(course, count=2)
    while chooser := jockey.await_go():
        before = len(jockey.race.moves)
        choose(jockey, chooser)
        assert len(jockey.race.moves) > before
    assert isinstance(jockey.screen, ResultsScreen)
    assert jockey.race.state.racers[0].status == "finished"
    winner = jockey.race.names[jockey.race.state.finishers[0]]
    assert f"{winner} wins!" in jockey.read()
    assert "PLAY AGAIN" in jockey.read()


def test_the_lobby_seats_people_with_their_own_animals_and_house_rules(jockey, home):
    (home / "animals").mkdir(parents=True)
    (home / "animals" / "goat.toml").write_text(GOAT)
    (home / "animals" / "broken.toml").write_text("name = 3")
    jockey.click("TABLETOP")
    jockey.click("Animal derby")
    assert any("broken.toml" in text for text in jockey.read())
    jockey.keys("DOWN DOWN DOWN RIGHT DOWN DOWN RIGHT DOWN RIGHT")
    jockey.click("Roll for the draft")
    setup = jockey.race.setup
    assert [seat.level for seat in setup.seats] == [None, None, *["club"] * 4]
    assert setup.rules.derby_balance
    assert jockey.race.course.name == "edelweiss"
    assert setup.roster[-1].name == "Lala"


def test_a_seventh_card_scrolls_into_sight(jockey, course):
    goat = replace(load_animal("hog"), name="Lala")
    jockey.sit(course, count=1, guests=[goat]).await_go()
    assert "Lala" not in jockey.read()
    jockey.click("More")
    jockey.click("Lala")
    assert jockey.race.names == ["Lala"]


def test_dragging_the_arrow_sets_pace_and_direction_and_a_click_on_its_tip_goes(jockey, course):
    jockey.sit(course, "mustang")
    place(jockey, 0, 2, 12)
    plan, racer = jockey.await_go().plan, jockey.race.state.racers[0]
    assert "Accelerate to 22" in jockey.read()
    degrees = racer.degrees + 5
    near = racer.spot.point + cmath.rect(8 * plan.track.yard_m, math.radians(degrees))
    jockey.drag(plan.tip.point, near)
    assert "Brake to 6" in jockey.read()
    assert not jockey.race.moves
    shown = plan.forecast.path.end
    jockey.drag(shown.point, shown.point)
    assert jockey.race.moves == [Pace(False), Aim(pytest.approx(degrees % 360))]
    assert racer.spot == shown


def test_the_keys_steer_into_a_wall_which_the_arrow_foretells(jockey, course):
    jockey.sit(course, "ostrich")
    place(jockey, 0, 20, 10)
    plan = jockey.await_go().plan
    for _ in range(80):
        if plan.forecast.path.stop != "obstacle":
            jockey.keys("LEFT")
    assert "Hits an obstacle: stunned" in jockey.read()
    jockey.keys("RETURN")
    jockey.wait(1.5)
    assert "dizzy" in jockey.heard


def test_the_arrow_tells_of_the_pit_lane_and_the_grass(jockey, course):
    jockey.sit(course, "mustang")
    track = jockey.race.game.track
    place(jockey, 0, track.pit_doors[0].station_m / track.yard_m - 4, 0)
    plan, told = PlannedRun(jockey.race, None, 0), set()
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


def test_an_action_is_previewed_for_nothing_and_paid_for_with_the_move(jockey, course):
    jockey.sit(course, "mustang").await_go()
    racer = jockey.race.state.racers[0]
    jockey.click("Gallop")
    assert "Accelerate to 20" in jockey.read()
    jockey.keys("ESCAPE")
    assert "Accelerate to 10" in jockey.read()
    assert racer.points == 4
    jockey.keys("TAB RETURN")
    assert (racer.points, racer.speed) == (3, 20)


def test_an_action_out_of_reach_says_why(jockey, course):
    jockey.sit(course, "troll hog", people=2)
    place(jockey, 1, -17, 0)
    jockey.await_go()
    assert {"Costs 1 point", "Nobody within 10 yards"} <= set(jockey.read())
    jockey.keys("TAB RETURN")
    assert jockey.race.moves == [Act("rock", 1)]


def test_a_split_move_is_aimed_leg_by_leg(jockey, course):
    jockey.sit(course, "wolf").await_go()
    jockey.keys("TAB TAB RETURN")
    jockey.await_go()
    jockey.keys("DOWN DOWN RETURN")
    jockey.await_go()
    assert "Run 2" in jockey.read()
    assert jockey.race.moves[-1].yards == 5


def test_after_a_die_the_arrow_is_aimed_again_the_same_way(jockey, course):
    jockey.sit(course, "bull", rules=replace(DEFAULT, derby_acceleration_dice=True))
    plan = jockey.await_go().plan
    assert "The dice may make it 9 to 12" in jockey.read()
    jockey.keys("RIGHT RETURN")
    assert jockey.race.moves == [Pace(True)]
    assert jockey.await_go().plan.degrees == plan.degrees


def test_two_people_fight_a_showdown_with_its_odds_in_sight(jockey, course):
    rules = replace(DEFAULT, derby_showdown_dice=True)
    jockey.sit(course, "mustang wolf", people=2, rules=rules)
    place(jockey, 0, 2, 0)
    place(jockey, 1, 7, 8)
    jockey.await_go()
    assert "Pass 38%" in jockey.read()  # 3 + 10 - 8 - 5 is 0, and a d4 beats a d4 in 6 of 16.
    jockey.keys("RETURN")
    assert isinstance(jockey.await_go(), YesNoChooser)
    assert any(text.startswith("You hold the place: 62%") for text in jockey.read())
    jockey.click("DEFEND")
    assert jockey.race.moves[-1] == Answer(True)
    jockey.wait(0.8)
    assert "SHOWDOWN" in jockey.read()
    assert "dice" in jockey.heard


def test_a_second_press_of_skip_makes_no_move(jockey, course):
    jockey.sit(course, "mustang").keys("RETURN RETURN")
    assert isinstance(jockey.screen.chooser, RunChooser)
    assert not jockey.race.moves


def test_a_lesson_is_given_once(jockey, course):
    jockey.sit(course, "mustang").await_go()
    assert "DRAG THE ARROW" in jockey.read()
    jockey.keys("RETURN")
    jockey.await_go()
    assert "SPEED CARRIES OVER" in jockey.read()
    jockey.sit(course, "mustang").await_go()
    assert "DRAG THE ARROW" not in jockey.read()


@pytest.mark.parametrize(("size", "choices"), [((1024, 640), 26), ((3840, 2160), 8)])
def test_no_text_is_clipped(home, course, size, choices, monkeypatch):
    jockey, cut = Jockey(size), []
    lettering = jockey.canvas._lettering
    fit = lettering._fit

    def fit_and_note(line, *args, **more):
        fitted = fit(line, *args, **more)
        cut.extend([line] * (fitted[0] != line))
        return fitted

    def look():
        assert jockey.read()
        cut.extend(t.text for t in jockey.canvas.text_log if not t.viewport.contains(t.rect))

    monkeypatch.setattr(lettering, "_fit", fit_and_note)
    monkeypatch.setattr(jockey.canvas, "draw", lambda *_, **__: None)
    jockey.click("TABLETOP")
    jockey.click("Animal derby")
    look()
    jockey.sit(course, people=6)
    for _ in range(choices):
        chooser = jockey.await_go()
        if isinstance(chooser, RunChooser):
            jockey.keys("TAB")
        look()
        by_keys(jockey, chooser)
    jockey.keys("I")
    look()
    assert not cut
