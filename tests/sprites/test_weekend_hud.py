from dataclasses import replace

import pytest
from msgspec import structs

from race.broadcast.director import Subject
from race.frames.frame import Flag, Notice, PitPhase
from race.timing.lap_estimate import with_scaled_wear
from rules.events import Overtake, Penalty, PitStop, RainChange, SafetyCar
from rules.phrases import phrase
from rules.pits import Service, jobs_of
from rules.terrain import Tyres
from rules.weather import Weather
from sprites.broadcast.captions import caption_of
from sprites.broadcast.graphics import BroadcastGraphics
from sprites.hud.pit_card import PitCard, PitRow
from sprites.why import account, incidents
from tests.sprites.scenes import course_named, procession, setup_for
from tests.sprites.test_hud import YOU, Dashboard
from tests.sprites.text_checks import assert_text_is_clear, drawn_text, logging_canvas

STOP = PitStop(10.0, YOU, "pit stop", (3, 4), {}, jobs_of(Service(Tyres.SOFT, fuel_gal=12)), 7.5)
SPEEDING = Penalty(10.0, YOU, phrase("offence.speeding", 61), 10.0, 2750)
KEYS = ("RS down", "RS right")
ROWS = (PitRow("Tyres", "Softer", tyres=Tyres.SOFTER), *[PitRow("Wings", "New if lost")] * 6)


def grand_prix():
    course = course_named()
    setup = setup_for(course, laps=9, weather=Weather.CHANGING, grand_prix=True)
    return with_scaled_wear(course, setup)


def test_a_quick_race_shows_nothing_of_strategy():
    shown = Dashboard().show(options={"pit": PitCard(KEYS)})
    assert not {"FUEL", "TYRES", "Dry", "Hard tyres", "BOX THIS LAP"} & set(shown)


def test_fuel_is_counted_in_laps_and_is_low_only_if_it_will_not_reach_the_flag():
    board = Dashboard(grand_prix())
    full, half = (
        next(float(text[:-5]) for text in board.show(fuel=share) if text.endswith(" laps"))
        for share in (1, 0.5)
    )
    assert 3 < full < 5
    assert half == pytest.approx(full / 2, abs=0.1)
    assert "LOW FUEL" in board.show(fuel=0.3)
    assert "FUEL" in board.show(station_m=8.5 * board.course.road.length_m, fuel=0.3)


def test_the_strip_follows_a_stop():
    board = Dashboard(grand_prix())
    assert "BOX THIS LAP" in board.show(options={"pit": PitCard(KEYS, advised=True)})
    assert "PITTING" in board.show(pit=PitPhase.CALLED)
    assert "PIT LIMITER" in board.show(pit=PitPhase.LANE_IN)
    board.show(pit=PitPhase.STOPPED, time_s=20)
    assert "2.5" in board.show(pit=PitPhase.STOPPED, time_s=22.5)


def test_flags_and_penalties_are_told_in_words_even_on_the_grid():
    board = Dashboard(grand_prix())
    assert "LIFT OFF" in board.show(time_s=-2, notice=Notice.EARLY_THROTTLE)
    for flag, words in zip(list(Flag)[1:], ("YELLOW FLAG", "BLUE FLAG", "SAFETY CAR"), strict=True):
        assert words in board.show(flag=flag)
    assert "PENALTY +10 s and $2,750" in board.show([SPEEDING], flag=Flag.BLUE)
    assert "GREEN FLAG" in board.show([SafetyCar(10.0, "in")])


@pytest.mark.parametrize("size", [(640, 360), (640, 720), (1024, 640), (1920, 1080)])
def test_the_panel_and_the_gauges_fit_any_view(size):
    board = Dashboard(grand_prix(), size)
    for card in (PitCard(KEYS, advised=True), PitCard(KEYS, seconds=21.2, rows=ROWS)):
        shown = board.show([SPEEDING], options={"pit": card}, penalty_s=10, fuel=0.1)
        assert_text_is_clear(board.canvas)
        assert "BOX THIS LAP" in shown or "PIT STOP" in shown


@pytest.mark.parametrize("event", [STOP, SPEEDING, RainChange(10.0, 2), SafetyCar(10.0, "out")])
def test_the_log_and_the_broadcast_tell_of_it(event):
    setup = grand_prix()
    (incident,) = incidents([event])
    told = account(incident.events[0], [entrant.driver for entrant in setup.entrants])
    assert told.headline
    assert all(told.details)
    assert caption_of(event, setup).words


def test_the_tower_has_stops_and_a_stop_has_its_caption():
    course, canvas, setup = course_named(), logging_canvas((1280, 720)), grand_prix()
    frame = procession(course, 12, 100, 40, pit_stops=37)
    frame = replace(frame, pit=PitPhase.STOPPED * (frame.place == YOU + 1))
    graphics = BroadcastGraphics(canvas, course, setup, frame)
    graphics.update(frame, [STOP], Subject(YOU))
    graphics.draw(frame, Subject(YOU), None)
    assert {"PIT", "37", "H", "PIT STOP 7.5 s"} <= set(drawn_text(canvas))
    assert_text_is_clear(canvas)


@pytest.mark.parametrize(("name", "written"), [("You", "you"), ("Young", "Young")])
def test_only_the_player_loses_the_capital_in_a_caption(name, written):
    setup = grand_prix()
    named = structs.replace(setup.entrants[1], driver=name)
    setup = structs.replace(setup, entrants=(setup.entrants[0], named))
    assert caption_of(Overtake(10.0, 0, 1, 1), setup).words.endswith(f"from {written}")
