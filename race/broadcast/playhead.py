"""Where a replay is, and how fast and which way it runs."""

from physics.controls import TICK_S

SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 64)


def next_speed(speed: float, step: int, speeds: tuple[float, ...] = SPEEDS) -> float:
    return speeds[min(max(speeds.index(speed) + step, 0), len(speeds) - 1)]


class Playhead:
    def __init__(self, start_s: float, end_s: float) -> None:
        self.start_s, self.end_s = start_s, end_s
        self.time_s = start_s
        self.speed: float = 1
        self.playing, self.backwards = True, False

    @property
    def rate(self) -> float:
        """Seconds of the race for each of the viewer's."""
        return self.playing * (-self.speed if self.backwards else self.speed)

    def share_of(self, time_s: float) -> float:
        return (time_s - self.start_s) / max(self.end_s - self.start_s, TICK_S)

    def advance(self, dt_s: float) -> None:
        """It stops at either end."""
        self.seek(self.time_s + self.rate * dt_s)
        if self.playing and self._at_end():
            self.playing = self.backwards = False

    def toggle(self) -> None:
        """Played from the end, it starts again."""
        self.playing = not self.playing
        if self.playing and self._at_end():
            self.time_s = self.end_s if self.backwards else self.start_s

    def reverse(self) -> None:
        self.backwards, self.playing = not self.backwards, True

    def shift(self, step: int) -> None:
        self.speed = next_speed(self.speed, step)

    def step(self, ticks: int) -> None:
        self.playing = False
        self.seek((round(self.time_s / TICK_S) + ticks) * TICK_S)

    def seek(self, time_s: float) -> None:
        self.time_s = min(max(time_s, self.start_s), self.end_s)

    def seek_share(self, share: float) -> None:
        self.seek(self.start_s + share * (self.end_s - self.start_s))

    def _at_end(self) -> bool:
        return self.time_s == (self.start_s if self.backwards else self.end_s)
