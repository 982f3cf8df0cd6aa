"""What only split screen draws: the views' places and seams, the players' tags, the spare view."""

from collections.abc import Sequence

import pygame

from maps.course import Course
from race.frames.frame import Frame
from race.setup import Setup
from rules.units import CAR_LENGTH_M
from sprites.camera import Camera
from sprites.canvas import Canvas, rounded
from sprites.hud import standings
from sprites.hud.layout import MARGIN
from sprites.hud.minimap import MINIMAP_SIZE, RaceMinimap
from sprites.hud.pen import Pen
from sprites.lettering import font
from sprites.overlays.labels import beside, cars_on_screen, first_clear
from sprites.palette import NIGHT, PLAYERS, SLATE, mix

SEAM = 4
TAG = 22
GROUND = mix(NIGHT, SLATE, 0.5)


def tiles(size: tuple[int, int], people: int) -> list[pygame.Rect]:
    """Halves for two, cut across the longer side so that each is near square, or else quarters."""
    width, height = size
    across, down = (2, 2) if people > 2 else (2, 1) if width >= height else (1, 2)
    xs = [width * column // across for column in range(across + 1)]
    ys = [height * row // down for row in range(down + 1)]
    return [
        pygame.Rect(xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row])
        for row in range(down)
        for column in range(across)
    ]


def draw_seams(canvas: Canvas, people: int) -> None:
    last, seam = tiles(canvas.size, people)[-1], max(round(SEAM * canvas.scale), 2)
    if last.left:
        canvas.fill((last.left - seam // 2, 0, seam, canvas.size[1]), NIGHT)
    if last.top:
        canvas.fill((0, last.top - seam // 2, canvas.size[0], seam), NIGHT)


def draw_players(canvas: Canvas, frame: Frame, camera: Camera, players: Sequence[int]) -> None:
    """A numbered tag over each other person's car and, on the grid, over the camera's too.

    It moves round its car to cover no other.
    """
    lens, size_px = camera.lens(canvas.size), TAG * canvas.hud_scale
    cars = cars_on_screen(frame, lens)
    clearance_px = 0.6 * CAR_LENGTH_M * lens.px_per_m + size_px / 3
    for number, car in enumerate(players):
        if (car != camera.car or frame.time_s < 0) and not frame.cleared[car]:
            at = lens.to_screen(complex(frame.position[car]))
            places = beside((size_px, size_px), at, clearance_px, (-1j, 1, -1, 1j))
            if (area := first_clear(places, cars)) and canvas.rect.collidepoint(area.center):
                _draw_tag(canvas, number, complex(*area.center))


class Overview:
    """The fourth quarter, when three play: the whole lap and the running order."""

    def __init__(self, canvas: Canvas, course: Course, setup: Setup) -> None:
        self._canvas, self._setup = canvas, setup
        self._minimap = RaceMinimap(course, setup)

    def draw_ground(self) -> None:
        self._canvas.fill(self._canvas.rect, GROUND)

    def draw(self, frame: Frame) -> None:
        canvas, players = self._canvas, self._setup.players
        inside = canvas.rect.inflate([-2 * MARGIN * canvas.hud_scale] * 2)
        sizes = standings.order_size(self._setup, standings.MOST_ROWS), MINIMAP_SIZE
        left = inside.move_to(width=0.36 * inside.width)
        right = inside.move_to(width=0.62 * inside.width, right=inside.right)
        order, lap = map(self._pen, (left, right), sizes)
        standings.draw_order(order, frame, self._setup, players, standings.MOST_ROWS)
        self._minimap.draw_cars(lap, frame, None)
        for number, at in enumerate(self._minimap.pixels(lap, frame.position[players])):
            _draw_tag(canvas, number, complex(*at))

    def _pen(self, room: pygame.Rect, size: tuple[int, int]) -> Pen:
        area = pygame.Rect((0, 0), size).fit(room)
        return Pen(self._canvas, area, min(room.w / size[0], room.h / size[1]), 1.0)


def _draw_tag(canvas: Canvas, number: int, at: complex) -> None:
    canvas.sprite(canvas.painted(_tag, number, round(TAG * canvas.hud_scale)), at)


def _tag(number: int, size_px: int) -> pygame.Surface:
    tag, edge = rounded((size_px, size_px), NIGHT, size_px // 3), max(size_px // 12, 1)
    inner = size_px - 2 * edge
    tag.blit(rounded((inner, inner), PLAYERS[number], inner // 3), (edge, edge))
    figure = font(max(round(0.8 * size_px), 4), bold=True).render(str(number + 1), True, NIGHT)
    tag.blit(figure, figure.get_rect(center=tag.get_rect().center))
    return tag
