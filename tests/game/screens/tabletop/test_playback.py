import pytest

from store.errors import FileError
from tests.game.screens.tabletop.players import TabletopPlayer
from tests.game.screens.tabletop.test_stored_matches import DATA
from tests.sprites.text_checks import assert_text_is_clear

pytestmark = pytest.mark.parametrize("name", ["v1-deathrace", "v1-derby", "v2-lapchart"])


@pytest.fixture
def watching(home, name):
    player = TabletopPlayer((1024, 640))
    playback = player.watch(DATA / f"{name}.hairpin")
    playback.draw_world = lambda: None
    player.keys("RETURN HOME")
    return player, playback


def test_every_turn_based_replay_has_the_keys_of_a_race_replay(watching):
    player, playback = watching
    player.keys("PERIOD PERIOD COMMA")
    assert (playback.move, playback.head.playing) == (1, False)
    player.keys("HOME RIGHT RIGHT LEFT")
    assert playback.turn == 2
    player.keys("EQUALS END")
    assert (playback.move, playback.head.speed) == (playback.replay.last, 2)
    player.buttons("up")
    player.read()
    assert_text_is_clear(player.canvas)
    player.keys("RETURN")
    assert playback.head.playing and playback.move <= 1


def test_a_damaged_move_stops_the_replay_where_it_is(watching):
    player, playback = watching

    def damaged(_):
        raise FileError(playback.replay.path, "it is damaged")

    playback.act_out = playback.jump_to = damaged
    player.keys("RETURN END")
    assert (playback.move, playback.head.time_s, playback.head.playing) == (0, 0, False)
    assert any("it is damaged" in each for each in player.shell.messages.waiting)
