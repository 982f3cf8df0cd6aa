import numpy as np
import pytest
from msgspec.structs import replace

from race.frames.frame import Flag, Notice, Part
from rules.combat.aim import Aim, Hold
from rules.events import ControlRoll, Crash, Finish, Lap, Sector
from rules.terrain import Surface
from sprites import wording
from sprites.camera import Camera, Distance
from sprites.hud.dial import SAFE_BARS, lit_bars
from sprites.hud.display import Hud
from sprites.hud.standings import LEADERS, ROWS
from sprites.hud.tower import shown_places
from sprites.overlays.labels import cars_on_screen
from sprites.palette import TEXT
from tests.sprites.scenes import course_named, guidance_at, pixels_of, procession, setup_for
from tests.sprites.text_checks import WINDOW_SIZES, assert_text_is_clear, drawn_text, logging_canvas

YOU = 6
BACKDROP = (255, 255, 255)


class Dashboard:
    distance = Distance.STANDARD

    def __init__(self, setup=None, size=(1280, 720), personal_best_s=None):
        self.course, self.canvas = course_named(), logging_canvas(size)
        self.setup = setup or setup_for(self.course, laps=3)
        self.hud = Hud(self.canvas, self.course, self.setup)
        self.hud.personal_best_s = personal_best_s

    def show(self, events=(), station_m=100, speed_mps=44.704, options=None, **values):
        self.frame = procession(
            self.course, len(self.setup.entrants), station_m, speed_mps, **values
        )
        self.camera = Camera(self.distance)
        self.camera.follow(self.frame, self.setup.seats[0])
        self.hud.update(self.frame, events)
        self.canvas.clear(BACKDROP)
        self.hud.draw(self.frame, self.camera, **options or {})
        return drawn_text(self.canvas)


@pytest.mark.parametrize("size", WINDOW_SIZES)
def test_no_text_is_clipped_or_overlaps_at_its_fullest(size):
    course = course_named()
    setup = setup_for(course, 40, laps=500)
    named = tuple(replace(entrant, driver="Wolfgang\0" * 9) for entrant in setup.entrants)
    board = Dashboard(replace(setup, entrants=named), size, personal_best_s=3599.0)
    options = {"cue": guidance_at(course, 0).cue, "metric": True, "recover_key": "Right Shoulder"}
    times = dict.fromkeys(("lap_time_s", "last_lap_s", "best_lap_s"), 7200.0)
    state = {"lap": 500, "laps_down": 123, "notice": Notice.STUCK, "surface": Surface.GRAVEL}
    for station_m in np.linspace(0, course.road.length_m, 8):
        sectors = [Sector(10.0, 20, sector, 888.88, "race") for sector in range(3)]
        board.show(sectors, station_m, 110, options, **times, **state)
        assert_text_is_clear(board.canvas)


@pytest.mark.parametrize("speed_mps", [25, 90])
@pytest.mark.parametrize(("distance", "ahead_s"), [(Distance.STANDARD, 1.1), (Distance.FAR, 1.5)])
def test_the_road_ahead_is_never_covered(speed_mps, distance, ahead_s):
    board = Dashboard()
    board.distance = distance
    road = board.course.road
    for lap_share in np.linspace(0, 1, 30):
        station_m, time_s = lap_share * road.length_m, 10 + 100 * lap_share
        options = {"cue": guidance_at(board.course, 0).cue}
        events = [Finish(time_s, YOU, 2), Sector(time_s, YOU, 0, 14.0, None)]
        board.show(events, station_m, speed_mps, options, time_s=time_s)
        lens = board.camera.lens(board.canvas.size)
        ahead = lens.to_screen(road.points[road.index(station_m + np.arange(ahead_s * speed_mps))])
        picture = board.canvas.snapshot()
        for pixel in ahead[lens.shows(ahead, -1)]:
            assert picture.get_at((int(pixel.real), int(pixel.imag))).b > 0.55 * 255


def test_a_wide_road_fades_no_panel_that_is_clear_of_its_middle():
    course = course_named("redrock")
    setup = setup_for(course, 1)
    canvas, camera = logging_canvas((1280, 720)), Camera()
    frame = procession(course, len(setup.entrants), 0, 5)
    camera.follow(frame, 0)
    canvas.clear(BACKDROP)
    Hud(canvas, course, setup).draw(frame, camera)
    assert course.road.left_m[0] > 20
    picture = canvas.snapshot()
    in_timing, in_map = (1075, 60), (22, 630)
    assert max(picture.get_at(in_timing).b, picture.get_at(in_map).b) < 0.3 * 255


def test_gaps_grow_down_the_order_just_after_a_pass():
    gaps_s = np.array([0, 0.4, 0.9, 1.5, 2.2, 3.1, 2.9, 3.6, 4, 5, 6, 7])
    gaps = [
        float(text)
        for text in Dashboard().show(gap_s=gaps_s, finished=True)
        if text.startswith("+")
    ]
    assert gaps == sorted(gaps) and 3.6 in gaps


def test_a_panel_that_is_repeated_follows_the_race():
    board = Dashboard()
    first, picture = board.show(lap=1), pixels_of(board.canvas)
    assert "2/3" in board.show(lap=2)
    assert board.show(lap=1) == first
    assert (pixels_of(board.canvas) == picture).all()


def test_it_shows_place_lap_times_and_speed():
    board = Dashboard(personal_best_s=39.5)
    times = {"lap_time_s": 2.3456, "last_lap_s": 61.0, "best_lap_s": 59.9996}
    shown = board.show([Sector(7.7, YOU, 2, 20.0, None)], lap=2, **times)
    assert {"7", "/12", "2/3", "0:02.346", "1:01.000", "1:00.000", "0:39.500"} <= set(shown)
    assert {"100", "mph", "You", "+4.2", "Leader"} <= set(shown)
    assert {"161", "km/h"} <= set(board.show(options={"metric": True}))


def test_a_quiet_lap_has_only_the_place_the_map_and_the_dial():
    shown = Dashboard().show(hold=Hold.NO_TARGET, lap_time_s=9.0)
    assert set(shown) == {"7", "/12", "LAP", "1/3", "HANDLING", "100", "mph", "PUSH"}


@pytest.mark.parametrize(
    ("events", "change", "words"),
    [
        ([], {"place": np.arange(12, 0, -1)}, "You"),
        ([Sector(10.1, YOU, 0, 10.1, None)], {}, "0:00.000"),
        ([], {"aim": Aim.TYRES}, "AIM: TYRES"),
        ([], {"parts": np.full(len(Part), 0.9)}, "ENGINE"),
    ],
)
def test_a_panel_shows_for_a_while_after_its_news(events, change, words):
    board, calm = Dashboard(), {"hold": Hold.NO_TARGET, "parts": np.ones(len(Part))}
    assert words not in board.show(**calm)
    shown = [
        words in board.show(events if step == 0 else [], time_s=10.1 + step / 4, **calm | change)
        for step in range(22)
    ]
    assert all(shown[:9]) and not shown[-1]


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ({"hold": Hold.READY, "target": 1}, "AIM: BODY"),
        ({"parts": np.full(len(Part), 0.2)}, "ENGINE"),
        ({"tow": 0.6, "speed_mps": 80}, "SLIPSTREAM"),
        ({"push": True, "skid": -1.0, "push_left": 0.0, "push_size_s": 2.0}, "DICE"),
        ({"push": True, "skid": 1.0, "push_left": 1.0, "push_size_s": 0.0}, "DICE"),
    ],
)
def test_a_panel_stays_while_it_matters(state, words):
    board = Dashboard()
    assert all(words in board.show(time_s=time_s, **state) for time_s in (10.0, 30.0))


@pytest.mark.parametrize("cars", [1, 12])
def test_the_speed_and_the_place_never_fade(cars):
    """In traffic the disc behind the speed may thin, to show a car that is under it."""
    board, looks = Dashboard(setup_for(course_named(), cars, laps=3)), set()
    for station_m in np.linspace(0, board.course.road.length_m, 24):
        board.show(station_m=station_m, speed_mps=90, time_s=10 + station_m)
        picture = pixels_of(board.canvas)
        dial = picture[1146:1226, 600:660]
        figure = (dial == TEXT).all(axis=2)
        assert figure.sum() > 200
        looks.add((picture[20:200, 20:80].tobytes(), (dial if cars == 1 else figure).tobytes()))
    assert len(looks) == 1


def test_no_label_covers_a_car():
    board, cue = Dashboard(), guidance_at(course_named(), 0).cue
    for station_m in np.linspace(0, board.course.road.length_m, 24):
        state = {"time_s": 10 + station_m, "flag": Flag.YELLOW}
        assert {"YELLOW FLAG", "188"} <= set(board.show([], station_m, 96, {"cue": cue}, **state))
        lens = board.camera.lens(board.canvas.size)
        cars = cars_on_screen(board.frame, lens)
        labels = [each for each in board.canvas.text_log if each.text in ("YELLOW FLAG", "188")]
        assert not any(cars.under(each.rect.inflate(12, 12)) for each in labels)


def test_the_surface_is_named_only_off_the_pavement():
    assert "MUD" in Dashboard().show(surface=Surface.MUD)
    assert "PAVEMENT" not in Dashboard().show()


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (Lap(10.0, YOU, 2, 45.0, None), "FINAL LAP"),
        (Lap(10.0, YOU, 1, 39.0, "own"), "PERSONAL BEST"),
        (Finish(10.0, YOU, 12), "FINISHED 12th"),
        (Sector(10.0, YOU, 0, 14.321, "own"), "14.32"),
        (Crash(10.0, YOU, "crash", (3, 4), {"skill": -1}, "spin"), "Crash table: rolled 7 - 1"),
        (ControlRoll(10.0, YOU, "control", (5,), {}, "kept", 120, -2, 3), "Needed 3, rolled 5"),
    ],
)
def test_news_is_brief_and_only_for_the_followed_car(event, words):
    board = Dashboard(personal_best_s=40.0)
    assert words not in board.show([replace(event, car=0)])
    assert words in board.show([event])
    assert words not in board.show(time_s=14.0)


def test_a_restart_forgets_the_news():
    board = Dashboard()
    board.show([Finish(10.0, YOU, 1)])
    assert "WINNER" not in board.show(time_s=2.0)


def test_a_notice_names_the_key_and_comes_before_news():
    shown = Dashboard().show(
        [Finish(10.0, YOU, 1)], notice=Notice.STUCK, options={"recover_key": "B"}
    )
    assert "Press B to get back on the road" in shown and "WINNER" not in shown


def test_the_start_lights_come_on_one_by_one():
    board, reds = Dashboard(), []
    for lights in range(6):
        board.show(time_s=-1.0, lights=lights)
        gantry = pixels_of(board.canvas)[400:880, :100]
        reds.append(((gantry[..., 0] > 200) & (gantry[..., 1] < 130)).sum())
    assert reds[1] > 500 and reds == [lights * reds[1] for lights in range(6)]


def test_the_order_has_the_leaders_and_the_neighbours():
    for count in (2, 8, 9, 40):
        for own in range(1, count + 1):
            places = shown_places(count, own, ROWS, LEADERS)
            assert len(set(places)) == min(count, 8) and max(places) <= count
            assert {1, max(own - 1, 1), own, min(own + 1, count)} <= set(places)


def test_the_gauge_enters_the_dice_zone_only_past_safe():
    assert [lit_bars(left) for left in (1, 0, -0.001)] == [0, SAFE_BARS, SAFE_BARS + 1]


def test_wording():
    places = [wording.ordinal(place) for place in (1, 2, 3, 4, 11, 13, 21, 22)]
    assert places == ["1st", "2nd", "3rd", "4th", "11th", "13th", "21st", "22nd"]
    assert [wording.gap(3.26, laps) for laps in range(3)] == ["+3.3", "+1 lap", "+2 laps"]
    assert wording.lap_time(float("nan")) == "-:--.---"
