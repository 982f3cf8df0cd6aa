"""Saves and replays of every turn-based game, from files of each version of the formats."""

import zlib
from pathlib import Path

import pytest

from game.screens.tabletop.animation_queue import AnimationQueue
from game.screens.tabletop.interfaces import EventAnimation
from game.screens.tabletop.log import LogLine
from race.saves.files import saves_folder
from tests.game.screens.tabletop.players import TabletopPlayer

DATA = Path(__file__).parents[3] / "data" / "replays"
FIRST_GAMES = ("deathrace", "derby")


@pytest.fixture
def player(home):
    return TabletopPlayer((1024, 640))


def resumed(player, mode):
    player.shell.go.saved_game(DATA / f"v1-{mode}.hairpin-save")
    return player.screen


@pytest.mark.parametrize("mode", FIRST_GAMES)
def test_a_save_of_the_first_format_goes_on_with_its_log(player, mode):
    screen = resumed(player, mode)
    assert screen.game.turn == 2
    assert len(screen.animations.lines) > 2
    screen.play(screen.game.game.legal_moves(screen.game.state)[0])
    assert screen.recorder.moves == 1


def test_a_save_keeps_the_lines_that_were_yet_to_be_shown(player):
    screen = resumed(player, "deathrace")
    screen.play(screen.game.think())
    screen.save()
    screen.animations.skip()
    player.shell.go.saved_game(next(saves_folder().iterdir()))
    assert player.screen.animations.lines == screen.animations.lines


@pytest.mark.parametrize("mode", FIRST_GAMES)
def test_a_replay_of_the_first_format_plays_to_its_end(player, mode):
    viewer = player.watch(DATA / f"v1-{mode}.hairpin")
    while viewer.head.playing:
        viewer.update(60)
    assert viewer.move == viewer.replay.last > 0
    assert viewer.board.state.turn == viewer.replay.summary()["turns"] > 1


def test_a_stored_lap_chart_goes_on_and_its_replay_plays_to_its_end(player):
    player.shell.go.saved_game(DATA / "v2-lapchart.hairpin-save")
    wall = player.screen
    wall.menu.row.confirm()
    assert wall.session.recorder.moves == 1
    viewer = player.watch(DATA / "v2-lapchart.hairpin")
    while viewer.head.playing:
        viewer.update(60)
    assert viewer.board.chart.state.lap == viewer.replay.summary()["turns"] > 1


def test_a_derby_on_a_resized_circuit_opens_as_it_was_raced(player, monkeypatch):
    monkeypatch.setattr("race.derby.venue.USUAL_LAP_YARDS", 900)
    monkeypatch.setattr("race.derby.venue.LAP_TURNS", (90.0, 99.0))
    viewer = player.watch(DATA / "v1-derby.hairpin")
    viewer.seek(viewer.replay.last)
    for race in (viewer.board.race, resumed(player, "derby").game):
        track = race.game.track
        assert race.course.name == "harbour"
        assert race.game.roster == race.setup.roster, "it began with the printed animals"
        assert (round(track.lap_m), round(track.lap_m / track.yard_m)) == (1290, 560)
        for spot in (racer.spot for racer in race.state.racers):
            on_track = track.spot_at(spot.station_m, spot.offset_m)
            assert abs(on_track.point - spot.point) < track.yard_m


def test_the_cells_of_a_stored_death_race_are_the_hexes_that_they_were(player):
    """Files hold cells by number, so a table that numbers them otherwise needs a new format."""
    table = resumed(player, "deathrace").game.table
    places = [*table.columns.tolist(), *table.rows.tolist()]
    assert (len(table.centres), zlib.crc32(str(places).encode())) == (160, 1197705754)


def test_the_replay_of_a_resumed_match_begins_at_its_turn(player):
    recorder = resumed(player, "deathrace").recorder
    recorder.close()
    assert player.watch(recorder.path).turn == 2


def test_a_replay_tells_nobody_that_it_is_their_go(player):
    screen = resumed(player, "deathrace")
    while screen.game.level:
        screen.play(screen.game.think())
    screen.animations.skip()
    player.without_landscape()
    assert any("your go" in text for text in player.read())
    player.shell.close(screen)
    viewer = player.watch(screen.recorder.path)
    viewer.seek(viewer.replay.last)
    texts = player.without_landscape().read()
    assert any(text.endswith(": player") for text in texts)
    assert not any("your go" in text for text in texts)


def test_a_log_that_cannot_be_drawn_is_refused(player):
    screen = resumed(player, "deathrace")
    screen.animations.lines.append(LogLine("Too red", (999, 0, 0)))
    screen.save()
    assert "colour cannot be 999" in player.refusal_of(next(saves_folder().iterdir()))


def test_a_roll_is_logged_when_its_dice_have_settled():
    class Tray:
        def animate(self, event):
            return EventAnimation(1.0, suspense=0.5)

        def log_line(self, event):
            return LogLine(event)

        def show(self, state):
            pass

    animations = AnimationQueue(Tray())
    animations.add(["six", "two", "five"], after="state")
    told = []
    for dt_s in (0.4, 0.2, 0.6):
        animations.update(dt_s)
        told.append(len(animations.lines))
    assert told == [0, 1, 1]
    animations.skip()
    assert [line.text for line in animations.lines] == ["six", "two", "five"]
