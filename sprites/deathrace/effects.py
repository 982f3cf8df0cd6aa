"""Smoke, sparks, shots, skid marks and the words that rise from a vehicle. Sizes are in hexes."""

from rules.deathrace.tables import Weapon
from sprites.deathrace.marks import HexMarks
from sprites.effects.tabletop import WORDS_S, Particle, TabletopEffects
from sprites.palette import CYAN, WHITE, Colour

RUBBER_S = 12.0
FIRE: Colour = (255, 150, 36)
FLASH: Colour = (255, 240, 190)
SOOT: Colour = (30, 28, 30)
DUST: Colour = (226, 216, 196)


class DeathRaceEffects(TabletopEffects):
    def __init__(self, marks: HexMarks) -> None:
        super().__init__(marks.canvas, marks.hex_m)
        self._marks = marks
        self._rubber: list[tuple[float, complex, complex]] = []
        self._beams: list[tuple[float, complex, complex]] = []

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self._rubber = [each for each in self._rubber if self.time_s < each[0]]
        self._beams = [each for each in self._beams if self.time_s < each[0]]

    def say(self, at: complex, text: str, colour: Colour) -> None:
        """It replaces whatever was being said nearby."""
        self._words = [w for w in self._words if abs(w.at - at) > 1.5 * self._marks.hex_m]
        super().say(at, text, colour)

    def dust(self, at: complex, colour: Colour = DUST) -> None:
        self._burst(at, 3, 0.7, 0.25, 0.45, colour, 0.45)

    def smoke(self, at: complex) -> None:
        drift = complex(self._chance.uniform(0.2, 0.5), -0.7) * self._unit_m
        self._particles.append(Particle(self.time_s, 1.8, "glow", at, drift, 0.55, SOOT, 0.6))
        self._burst(at, 1, 0.6, 0.12, 0.34, FIRE, 0.9)

    def sparks(self, at: complex) -> None:
        self._burst(at, 2, 0.7, 0.3, 0.6, SOOT, 0.5)
        self._burst(at, 2, 0.25, 0.1, 0.8, FIRE, 1)
        self._burst(at, 10, 0.4, 0.8, 0.13, FLASH, 1)

    def explosion(self, at: complex) -> None:
        self._burst(at, 10, 1.8, 1.1, 1.2, SOOT, 0.85)
        self._burst(at, 8, 0.8, 0.8, 1.1, FIRE, 1)
        self._burst(at, 3, 0.35, 0.2, 1.7, FLASH, 1)
        self._burst(at, 18, 0.8, 2.0, 0.15, FLASH, 1)

    def skid(self, start: complex, end: complex) -> None:
        self._rubber.append((self.time_s + RUBBER_S, start, end))
        self.dust(start, WHITE)

    def shot(self, weapon: Weapon, start: complex, end: complex, seconds: float) -> None:
        self._burst(start, 1, 0.2, 0, 0.6, FLASH, 1)
        if weapon.sinks:
            self._beams.append((self.time_s + seconds, start, end))
            return
        rounds, missile = min(weapon.rack, 5) if weapon.rack > 1 else 4, weapon.rack > 1
        for each in range(rounds):
            drift = end - start + self._scatter(0.2)
            looks = [(0.0, 0.3, FIRE), (0.0, 0.16, WHITE)]
            looks[:0] = [(0.025 * n, 0.24, DUST) for n in range(1, 4) if missile]
            for lag_s, size, colour in looks:
                born_s = self.time_s + seconds * 0.4 * each / rounds + lag_s
                glow = Particle(born_s, seconds * 0.6, "glow", start, drift, size, colour, 4)
                self._particles.append(glow)

    def draw_under(self) -> None:
        marks = self._marks
        for until_s, start, end in self._rubber:
            paint = (*SOOT, round(150 * (until_s - self.time_s) / RUBBER_S))
            side = (end - start) * 0.14j
            for offset in (side, -side):
                ends = marks.pixel(start + offset), marks.pixel(end + offset)
                marks.canvas.stroke(*ends, marks.hex_px * 0.07, paint)

    def draw_over(self) -> None:
        marks, canvas = self._marks, self._marks.canvas
        for _, start, end in self._beams:
            for wide, paint in ((0.16, (*CYAN, 90)), (0.08, (*CYAN, 220)), (0.03, (*WHITE, 255))):
                canvas.stroke(marks.pixel(start), marks.pixel(end), marks.hex_px * wide, paint)
        self.draw(marks.lens, "glow")
        for words in self._words:
            age = (self.time_s - words.born_s) / WORDS_S
            at = words.at - 1j * marks.hex_m * (0.7 + 0.4 * age)
            marks.tag(at, words.text, words.colour, 17, min(4 * (1 - age), 1))

    def _burst(
        self,
        at: complex,
        count: int,
        life_s: float,
        reach: float,
        size: float,
        colour: Colour,
        opacity: float,
    ) -> None:
        for _ in range(count if self._canvas.flashes or colour != FLASH else 0):
            glow = Particle(
                self.time_s, life_s, "glow", at, self._scatter(reach), size, colour, opacity
            )
            self._particles.append(glow)
