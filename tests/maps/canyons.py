"""Painted maps that tests and benchmarks write: by a rule, or generated from a seed."""

from dataclasses import dataclass, field

import numpy as np
import shapely

from maps.catalogue import load_course
from maps.tiled.layout import HexLayout, SquareLayout

SURFACES = ["pavement", "grass", "gravel", "mud", "snow", "ice", "water", "oil", "debris", "wall"]
LEVELS = 4
STAGGERS = [(axis, index) for axis in "xy" for index in ("odd", "even")]
OFF_ROAD = ["whippet", "mammoth", "dragonfly", "otter", "ermine", "gecko"]


def gid(surface, level=0):
    return 1 + SURFACES.index(surface) + level * len(SURFACES)


def hexes(axis="x", index="odd", size=(40, 34, 20)):
    """`size` is along the stagger axis, across it, and the side."""
    long, broad, side = size
    return HexLayout(*((long, broad) if axis == "x" else (broad, long)), side, axis, index)


def squares():
    return SquareLayout(20, 20)


def tags(**properties):
    listed = "".join(f'<property name="{k}" value="{v}"/>' for k, v in properties.items())
    return f"<properties>{listed}</properties>"


@dataclass
class Painting:
    """Places are in metres, and a pixel is half a metre."""

    layout: object
    width: int
    height: int
    track: np.ndarray = None
    properties: dict = field(default_factory=dict)
    objects: list = field(default_factory=list)
    painted: bool = True
    extra_tiles: list = field(default_factory=list)

    def __post_init__(self):
        self.layers = []
        self.add_layer()
        self.centres = (
            self.layout.centres(np.arange(self.width), np.arange(self.height)[:, None]) / 2
        )

    def add_layer(self, attributes=""):
        self.gids = np.zeros((self.height, self.width), np.uint32)
        self.layers.append((self.gids, attributes))

    def near(self, points, reach_m):
        """The cells within reach of a point, or of a line through several."""
        points = np.atleast_1d(points).astype(complex)
        line = shapely.LineString(np.c_[points.real, points.imag][[0, *range(len(points))]])
        return shapely.contains_xy(line.buffer(reach_m), self.centres.real, self.centres.imag)

    def paint(self, cells, surface, level=0):
        self.gids[cells] = gid(surface, level)
        return self

    def canyon(self, reach_m=30, surface="grass"):
        return self.paint(self.near(np.append(self.track, self.track[0]), reach_m), surface)

    def draw(self, kind, shape, points, **properties):
        corners = " ".join(
            f"{2 * p.real:.2f},{2 * p.imag:.2f}" for p in np.asarray(points, complex)
        )
        body = f'{tags(**properties)}<{shape} points="{corners}"/>'
        self.objects.append(
            f'<object id="{len(self.objects) + 2}" type="{kind}" x="0" y="0">{body}</object>'
        )
        return self

    def write(self, path, offset=""):
        layout = self.layout
        if isinstance(layout, HexLayout):
            width, height = layout.tile_width, layout.tile_height
            shape = f'orientation="hexagonal" hexsidelength="{layout.side}"'
            shape += f' staggeraxis="{layout.axis}" staggerindex="{layout.index}"'
        else:
            width, height, shape = layout.width, layout.height, 'orientation="orthogonal"'
        said = [{"surface": name, "level": level} for level in range(LEVELS) for name in SURFACES]
        said += self.extra_tiles
        tiles = "".join(f'<tile id="{n}">{tags(**each)}</tile>' for n, each in enumerate(said))
        size = f'width="{self.width}" height="{self.height}"'
        layers = "".join(
            f'<layer id="{n + 2}" name="coat {n}" {size} {own or offset}><data encoding="csv">'
            f"{','.join(map(str, gids.ravel().tolist()))}</data></layer>"
            for n, (gids, own) in enumerate(self.layers)
        )
        corners = " ".join(f"{2 * p.real:.2f},{2 * p.imag:.2f}" for p in self.track)
        path.write_text(
            f'<map version="1.10" {shape} {size} tilewidth="{width}" tileheight="{height}">'
            f"{tags(**{'metres_per_tile': width / 2, **self.properties})}"
            f'<tileset firstgid="1" name="t" tilewidth="{width}" tileheight="{height}"'
            f' tilecount="{len(said)}" columns="0">{tiles}</tileset>{layers}'
            f'<objectgroup id="1" name="race" {offset}><object id="1" type="track" x="0" y="0">'
            f'{tags(painted=self.painted)}<polygon points="{corners}"/></object>'
            f"{''.join(self.objects)}</objectgroup></map>",
            encoding="utf-8",
        )
        return path

    def course(self, folder, name="canyon"):
        return load_course(str(self.write(folder / f"{name}.tmx")))


BOX = np.array([350 + 100j, 600 + 100j, 600 + 450j, 100 + 450j, 100 + 100j])
"""Clockwise from the middle of the top."""


def box(layout=None, **more):
    """Nothing is painted yet, on a map of at least 700 m by 550 m."""
    layout = layout or hexes()
    step = layout.centres(2, 2) / 4 - layout.centres(0, 0) / 4
    return Painting(layout, int(720 / step.real), int(570 / step.imag), BOX.copy(), **more)


def generated_canyon(seed, cells=None):
    """A winding canyon with side routes, islands, terrain and ledges, and a careless polygon."""
    chance = np.random.default_rng(seed)
    size = [(40, 34, 20), (46, 40, 22), (40, 40, 20), (44, 30, 28)][chance.integers(4)]
    cells = cells or int(chance.integers(36, 64))
    painting = Painting(hexes(*STAGGERS[seed % 4], size), cells, cells)
    far = painting.centres[-1, -1]
    turn = np.linspace(0, 2 * np.pi, 8 * cells, endpoint=False) * chance.choice([-1, 1])
    waves = [(k, chance.uniform(0.2, 1) / k) for k in (2, 3, 4, 5, cells // 8)]
    radius = sum(size * np.cos(k * turn + chance.uniform(0, 7)) for k, size in waves)
    ring = (0.68 + 0.3 * radius / np.abs(radius).max()) * np.exp(1j * (turn + chance.uniform(0, 7)))
    ring = far / 2 + ring.real * (far.real / 2 - 45) + 1j * ring.imag * (far.imag / 2 - 45)
    painting.track = ring
    painting.canyon(chance.uniform(18, 42))
    for _ in range(max(cells // 20, 1)):
        _add_features(painting, ring, chance)
    painting.paint(painting.near(ring[np.arange(-14, 5)], 45) & (painting.gids > 0), "pavement")
    painting.gids |= (chance.integers(16, size=painting.gids.shape) << 28).astype(np.uint32) * (
        painting.gids > 0
    )
    corners = int(chance.choice([4, 6, 10, 20, 40])) * max(cells // 50, 1)
    painting.track = ring[np.arange(corners) * len(ring) // corners]
    painting.track[1:] += chance.normal(0, 8, (corners - 1, 2)) @ [1, 1j]
    return painting


def _add_features(painting, ring, chance):
    def somewhere():
        return int(chance.integers(20, len(ring) - 90))

    def aside(at, by_m):
        return ring[at] + by_m * 1j * np.exp(1j * np.angle(ring[at + 1] - ring[at]))

    def terrain():
        return str(chance.choice(["water", "mud", "snow", "ice", "gravel", "debris", "oil"]))

    at, span = somewhere(), int(chance.integers(25, 55))
    bypass = [ring[at], aside(at + span // 2, chance.uniform(-110, 110)), ring[at + span]]
    painting.paint(painting.near(bypass, chance.uniform(15, 26)) & (painting.gids == 0), terrain())
    lake = aside(somewhere(), chance.uniform(-25, 25))
    painting.paint(painting.near(lake, 70), "grass").paint(painting.near(lake, 45), terrain())
    island = aside(somewhere(), chance.uniform(-15, 15))
    painting.paint(painting.near(island, 58), "grass")
    painting.paint(painting.near(island, 20), *[("wall",), ("grass", 2)][chance.integers(2)])
    for _ in range(3):
        blot = painting.near(aside(somewhere(), chance.uniform(-25, 25)), chance.uniform(10, 30))
        painting.paint(blot & (painting.gids == gid("grass")), terrain())
    at = somewhere()
    shelf = painting.near([aside(at + k, 24) for k in range(0, 16, 3)], 14)
    painting.paint(shelf & (painting.gids == gid("grass")), "gravel", int(chance.integers(1, 3)))
