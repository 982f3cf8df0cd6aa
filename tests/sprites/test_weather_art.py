from dataclasses import replace

import numpy as np
import pygame
import pytest
from msgspec import structs

from race.frames.frame import Job, PitPhase
from race.pits.boxes import boxes
from rules.terrain import COMPOUNDS, Tyres
from rules.weather import Rain, Weather
from sprites.camera import Camera, Lens
from sprites.canvas import Canvas
from sprites.pits import choreography
from sprites.pits.people import Tool
from sprites.track.backdrop import Backdrop
from sprites.track.colours import ASPHALT, GRASS
from sprites.tyres import MARKINGS
from sprites.view import RaceView
from sprites.weather.rain import STRIKE_EVERY_S, strike_at
from sprites.weather.wet import WetPainter, level_of
from tests.sprites.scenes import course_named, frame_of, pixels_of, setup_for


class Stage:
    """One car in its pit box, in a race with weather."""

    def __init__(self):
        course, self.canvas = course_named(), Canvas.hidden((320, 320))
        self.setup = structs.replace(setup_for(course, 1), weather=Weather.CHANGING)
        self.view, self.box = RaceView(self.canvas, course, self.setup), boxes(course, self.setup)
        place = {"position": self.box.points, "heading": self.box.headings}
        self.frame = frame_of(1, **place)
        self.camera = Camera()
        self.camera.follow(self.frame, 0)

    def picture(self, **values):
        frame = replace(self.frame, **values)
        self.view.update(frame, [])
        self.view.draw(frame, self.camera, marker=False)
        return pixels_of(self.canvas)


@pytest.fixture(scope="module")
def stage():
    return Stage()


def changed(one, other):
    return int((np.abs(one - other).max(axis=2) > 12).sum())


def test_the_road_darkens_more_than_the_land_and_dries_to_what_it_was():
    def kept(colour, wetness):
        dry = pygame.Surface((256, 256), depth=32)
        dry.fill(colour)
        ground = WetPainter(dry, (0, 0), 5.0)
        ground.soak(level_of(3))
        ground.soak(level_of(wetness))
        return np.percentile(pygame.surfarray.array_green(ground.surface), 20) / colour[1]

    assert kept(ASPHALT, 0) == 1 > kept(ASPHALT, 0.5) > kept(ASPHALT, 1) > kept(ASPHALT, 2)
    assert kept(ASPHALT, 1) < kept(GRASS, 1) < 1


def test_rain_leaves_the_air_beside_a_bridge_clear():
    deck = pygame.Surface((256, 256), pygame.SRCALPHA)
    deck.fill(ASPHALT, (0, 0, 100, 256))
    bridge = WetPainter(deck, (0, 0), 5.0)
    bridge.soak(level_of(2))
    assert (bridge.surface.get_at((50, 9)).a, bridge.surface.get_at((200, 9)).a) == (255, 0)


@pytest.mark.parametrize("angle", [0, 0.5])
def test_a_track_that_wets_slowly_ends_as_one_that_began_wet(stage, angle):
    def after(wetnesses):
        backdrop, lens = (
            Backdrop(stage.canvas, stage.view.painter),
            Lens(0j, 1.5, angle, (320, 320)),
        )
        for backdrop.wetness in wetnesses:
            backdrop.look(lens, 0j, busy=True)
            backdrop.draw_ground(lens)
        return pixels_of(stage.canvas)

    assert (after([0.9, *[1] * 40]) == after([1])).all()


def test_harder_rain_shows_more_and_the_same_moment_always_looks_the_same(stage):
    dry = stage.picture()
    counts = [changed(dry, stage.picture(rain=rain)) for rain in Rain]
    assert counts == sorted(set(counts))
    assert (stage.picture(rain=Rain.HEAVY) == stage.picture(rain=Rain.HEAVY)).all()


def test_lightning_is_rare_and_obeys_the_setting(stage):
    strikes_s = np.unique([strike_at(time_s, 1) for time_s in range(600)])
    assert np.diff(strikes_s).min() >= STRIKE_EVERY_S / 2

    def brightness(late_s):
        return stage.picture(rain=Rain.STORM, time_s=strikes_s[3] + late_s).mean()

    assert brightness(0.01) > brightness(1) + 10
    stage.canvas.flashes = False
    assert brightness(0.01) == pytest.approx(brightness(1), abs=1)
    stage.canvas.flashes = True


def test_each_compound_has_its_own_letter_and_shows_on_the_car(stage):
    assert len({MARKINGS[tyres].letter for tyres in Tyres}) == len(Tyres)
    soft, rain = (np.array([COMPOUNDS.index(each)]) for each in (Tyres.SOFT, Tyres.RAIN))
    assert changed(stage.picture(compound=soft), stage.picture(compound=rain))


def test_the_crew_comes_out_and_moves_as_the_work_goes(stage):
    stopped = np.array([PitPhase.STOPPED])
    moments = [stage.picture(pit=stopped, pit_work=np.array([work])) for work in (0.15, 1.0)]
    assert changed(stage.picture(), moments[0]) > 50 < changed(*moments) * 2


def test_nobody_stands_before_a_car_that_is_let_go_or_behind_one_that_arrives():
    def in_line(work):
        return [
            each.at.real
            for each in choreography.stances(1, work, sum(Job))
            if abs(each.at.imag) < 1.5
        ]

    assert min(in_line(0)) > 0 > max(in_line(1))
    assert Tool.GO_BOARD in [each.tool for each in choreography.stances(1, 1, sum(Job))]


def test_only_the_gangs_with_a_job_go_to_work():
    def at_work(job):
        moments = zip(
            choreography.stances(1, 0, job), choreography.stances(1, 0.2, job), strict=True
        )
        return {before.tool for before, now in moments if before.at != now.at}

    assert at_work(Job.FUEL) - at_work(0) == {Tool.NOZZLE}
    assert at_work(Job.WHEELS) - at_work(0) == {Tool.GUN}


def test_the_safety_car_is_drawn_and_its_lamps_light(stage):
    def safety_car(lit):
        return stage.picture(
            safety_position=stage.box.points + 8,
            safety_heading=np.zeros(1),
            safety_deck=np.ones(1, int),
            safety_lights=np.array([lit]),
        )

    assert changed(stage.picture(), safety_car(False)) > 50 < changed(*map(safety_car, (0, 1)))
