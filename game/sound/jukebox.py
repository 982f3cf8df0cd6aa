"""Plays the music that the screens ask for, and fades from one piece to the next."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

import pygame

from game.sound.pieces import LAST_LAP, TITLE, Music, Sting, added, shipped
from game.sound.speaker import Speaker

RACE_LEVEL = 0.46
"""At equal volumes this puts the music about 6 dB under a race's engines and effects."""
TITLE_LEVEL = 0.52
STING_LEVEL = 0.62
SOFT, UNDER_A_FANFARE = 0.55, 0.15
ADDED_LEVEL = 0.5
"""Records are commonly made about twice as loud as the game's own music."""
PEAK = 0.86
"""No sample of the game's own music is higher."""
FADE_S = 0.3
SHORTEST_S = 1.0
"""A file that stops sooner than this is broken."""


class Jukebox:
    """The player's files for a piece take turns with the game's own, which alone would loop."""

    def __init__(self, speaker: Speaker) -> None:
        self.volume = 1.0
        self._speaker = speaker
        self._asked = TITLE
        self._playing: Music | None = None
        self._added: Path | None = None
        """The file that is playing, if it is the player's."""
        self._fader = self._played_s = self._ducked_s = 0.0
        self._turns = Counter[str]()
        self._broken: set[Path] = set()

    @property
    def peak(self) -> float:
        """The most of full scale that the music now takes."""
        return self._fader * self._level() * (1 if self._added else PEAK)

    def play(self, music: Music, dt_s: float, tell: Callable[[str], None]) -> None:
        """Call it on every frame. A file that cannot be played is named to `tell`, once."""
        speaker = self._speaker
        if music.piece not in (self._asked.piece, TITLE.piece):
            speaker.stop_sting()
        self._asked, self._played_s = music, self._played_s + dt_s
        self._ducked_s -= dt_s
        if self._playing and not speaker.streaming:
            if self._added and self._played_s < SHORTEST_S:
                self._reject(self._added, "it ends at once", tell)
            self._playing = None
        wanted = bool(self.volume) and not speaker.stinging
        stays = self._suits(music)
        target = self._share(music) if wanted and stays else 0.0
        self._fader += min(max(target - self._fader, -dt_s / FADE_S), dt_s / FADE_S)
        if self._playing and not (stays or self._fader):
            speaker.stream(None)
            self._playing = None
        if wanted and not self._playing:
            self._begin(music, tell)
        speaker.set_music_volume(self._fader * self._level())

    def sting(self, sting: Sting) -> None:
        """The music gives way to it. It follows a sting that is still playing."""
        if self.volume:
            self._speaker.sting(shipped(sting), STING_LEVEL * self.volume)

    def duck(self, seconds: float) -> None:
        """Make room for a tune in another key."""
        self._ducked_s = seconds

    def _suits(self, music: Music) -> bool:
        """A player's file has no last-lap twin, and plays on."""
        if not self._playing or self._playing.piece != music.piece:
            return False
        return bool(self._added) or self._playing.last_lap == music.last_lap

    def _share(self, music: Music) -> float:
        return UNDER_A_FANFARE if self._ducked_s > 0 else SOFT if music.soft else 1.0

    def _level(self) -> float:
        in_menus = self._playing and self._playing.piece == TITLE.piece
        level = TITLE_LEVEL if in_menus else RACE_LEVEL
        return self.volume * level * (ADDED_LEVEL if self._added else 1)

    def _begin(self, music: Music, tell: Callable[[str], None]) -> None:
        """If a file will not play, the next frame tries the one after it."""
        own = shipped(music.piece + LAST_LAP * music.last_lap)
        files = [own] if music.last_lap else [*added(music.piece), own]
        if not (files := [path for path in files if path not in self._broken]):
            return
        path = files[self._turns[music.piece] % len(files)]
        try:
            self._speaker.stream(path, loops=files == [own])
        except pygame.error:
            self._reject(path, "it is damaged, or is not Ogg, Opus, MP3, FLAC or WAV", tell)
            return
        self._turns[music.piece] += not music.last_lap
        self._playing, self._added = music, None if path == own else path
        self._fader, self._played_s = self._share(music), 0.0

    def _reject(self, path: Path, cause: str, tell: Callable[[str], None]) -> None:
        self._broken.add(path)
        tell(f"The music file {path.name} is skipped: {cause}.")
