from dataclasses import replace

import numpy as np
import pytest

from game.screens.results.podium import Podium, Winner
from game.sound.pieces import TITLE, Music, board_music, music_folder, race_music
from maps.theme import Theme
from tests.race.scenes import course_named

pytestmark = pytest.mark.usefixtures("without_effects")


def test_the_music_follows_a_race_from_the_title_to_the_podium(racer):
    sound, race = racer.shell.sound, racer.screen
    racer.send()
    assert sound.playing == Music("park") and len(sound.stands)
    racer.keys("ESCAPE")
    assert sound.playing == Music("park", soft=True)
    racer.keys("ESCAPE")
    race.finish()
    racer.wait(0.3)
    assert (sound.playing, sound.stings) == (TITLE, ["finish"])


def test_it_lifts_on_a_persons_last_lap_and_not_on_a_rivals(start):
    player = start(laps=3)
    player.keys("RETURN RETURN")
    match, frame = player.screen.match, player.screen.race.frame
    own, course = np.arange(3) == match.people[0], replace(match.course, theme=Theme.COAST)
    assert race_music(course, match.setup, replace(frame, lap=3 - own)) == Music("coast")
    assert race_music(course, match.setup, replace(frame, lap=2 + own)).last_lap


def test_a_hex_map_has_the_music_of_its_theme_or_else_of_its_rock():
    whiteout = course_named("whiteout")
    assert board_music(replace(whiteout, theme=Theme.CITY)).piece == "city"
    assert board_music(replace(whiteout, theme=None)).piece == "snow"


@pytest.mark.parametrize(
    ("own", "finishers", "sting"),
    [([0, 3], 4, "win"), ([2], 4, "podium"), ([3], 4, "finish"), ([1], 1, "finish")],
)
def test_the_sting_is_for_the_best_placed_person(own, finishers, sting):
    podium = Podium([Winner("", print)] * finishers, seed=1)
    assert podium.sting([place in own for place in range(4)]) == sting


def test_settings_has_the_musics_volume_and_names_its_folder(start):
    player = start()
    player.pick("settings")
    player.focus_on("music_volume")
    player.keys("LEFT")
    assert player.shell.sound.volumes[3] == 0.75 and player.shell.sound.playing == TITLE
    assert str(music_folder()) in "".join(player.read())
