import shutil

import pygame
import pytest

from game.sound.jukebox import Jukebox
from game.sound.pieces import LAST_LAP, SHIPPED, TITLE, Music, added, music_folder, shipped
from game.sound.player import Sound
from game.sound.synth import RATE_HZ
from maps.theme import Theme
from tests.game.sound.recording import loop_of

PARK = Music("park")


class Deck:
    """A speaker that notes what it is asked to play."""

    def __init__(self):
        self.streaming = self.stinging = False
        self.played, self.volume = [], 0

    def stream(self, path, *, loops=True):
        self.streaming, self.loops = path is not None, loops
        self.played += [path.stem] if path else []

    def set_music_volume(self, volume):
        self.volume = volume

    def sting(self, path, volume):
        self.stinging = True

    def stop_sting(self):
        self.stinging = False


@pytest.fixture
def deck():
    deck = Deck()
    deck.jukebox = Jukebox(deck)
    return deck


def play(deck, *wishes, tell=pytest.fail):
    """Each for two seconds."""
    for music in wishes:
        for _ in range(20):
            deck.jukebox.play(music, 0.1, tell)


def add(*names):
    for name in names:
        (path := music_folder() / name).parent.mkdir(parents=True, exist_ok=True)
        path.touch()


def test_every_theme_has_a_long_loop_and_a_last_lap_within_ten_megabytes():
    for piece in (TITLE.piece, *Theme):
        start, end = loop_of(shipped(piece))
        assert end - start >= 70 * RATE_HZ
    assert all(loop_of(shipped(theme + LAST_LAP)) for theme in Theme)
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 10_000_000


def test_a_piece_starts_once_and_is_only_softer_in_a_pause(deck):
    play(deck, TITLE, TITLE, PARK)
    racing = deck.volume
    play(deck, PARK._replace(soft=True))
    assert 0 < deck.volume < racing
    play(deck, PARK, PARK._replace(last_lap=True), TITLE)
    assert deck.played == ["title", "park", "park-last-lap", "title"] and deck.loops


def test_the_title_waits_for_a_sting_but_a_race_does_not(deck):
    play(deck, PARK)
    deck.jukebox.sting("win")
    play(deck, TITLE)
    assert (deck.played, deck.volume) == (["park"], 0)
    play(deck, PARK)
    assert deck.played == ["park", "park"] and deck.volume


def test_no_volume_plays_nothing(deck):
    deck.jukebox.volume = 0
    deck.jukebox.sting("win")
    play(deck, TITLE)
    assert not (deck.played or deck.stinging)


def test_added_files_go_by_their_folder_in_any_letter_case():
    add("a.MP3", "Album/b.flac", "Snow/c.ogg", "title/d.wav", "cover.jpg", "._a.mp3")
    found = {piece: {path.stem for path in added(piece)} for piece in ("park", "snow", "title")}
    assert found == {"park": {"a", "b"}, "snow": {"a", "b", "c"}, "title": {"d"}}


def test_added_files_take_turns_with_the_games_own_and_play_through_the_last_lap(deck):
    add("a.ogg", "b.ogg")
    play(deck, PARK, PARK._replace(last_lap=True))
    for _ in range(3):
        deck.streaming = False
        play(deck, PARK)
    assert deck.played == ["a", "b", "park", "a"] and not deck.loops


def test_a_broken_file_is_named_once_and_the_next_one_plays():
    add("a empty.mp3", "b words.ogg")
    (music_folder() / "b words.ogg").write_text("No music here.")
    shutil.copy(shipped("win"), music_folder() / "c très bien.ogg")
    sound, told = Sound(), []
    for music in [PARK] * 3 + [TITLE] * 2 + [PARK] * 3:
        sound.music(music, 0.5, told.append)
    assert len(told) == 2 and "a empty.mp3" in told[0] and "b words.ogg" in told[1]
    assert pygame.mixer.music.get_busy() and pygame.mixer.music.get_volume() > 0
    sound.close()


def test_a_file_that_stops_at_once_is_broken(deck):
    add("a.ogg")
    deck.jukebox.play(PARK, 0.1, pytest.fail)
    deck.streaming, told = False, []
    play(deck, PARK, tell=told.append)
    assert deck.played == ["a", "park"] and deck.loops and len(told) == 1
