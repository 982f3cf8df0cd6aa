import numpy as np
import pygame

from maps.course import Deck
from tests.game.screens.tabletop.players import TabletopPlayer
from tests.race.scenes import course_named


def test_an_animal_shows_faintly_under_a_bridge_and_fully_on_it():
    player, bowtie = TabletopPlayer((640, 360), painted=True), course_named("bowtie")
    player.start_derby(bowtie, "bull", yard_m=bowtie.road.length_m / 560).screen.animations.skip()
    board, track = player.screen.board, player.match.game.track
    points = np.array([sample.point for sample in track.samples])
    decks = np.array([sample.deck for sample in track.samples])
    high, low = (np.flatnonzero(decks == deck) for deck in (Deck.BRIDGE, Deck.GROUND))
    gaps = np.abs(points[high, None] - points[low])
    over, under = np.unravel_index(gaps.argmin(), gaps.shape)
    runner = board.runners[0]

    def picture(at, sample):
        runner.at, runner.station_m = at, sample * track.step_m
        board.draw_ground()
        board.draw_pieces()
        return pygame.surfarray.array3d(player.canvas.snapshot()).astype(int)

    crossing = complex(points[high[over]])
    board.camera.look_at(crossing, at_once=True)
    board.herd.draw_ring = lambda *_: None
    empty = picture(crossing + 1000, 0)
    on, beneath = (np.abs(picture(crossing, at) - empty).sum() for at in (high[over], low[under]))
    assert 0.2 * on < beneath < 0.6 * on
