"""A theme's ground beyond the barriers of a circuit, layer by layer on a chunk."""

from itertools import chain

from maps.scenery.landscape import Landscape
from sprites.track.areas import Areas
from sprites.track.chunk_canvas import ChunkCanvas
from sprites.track.polygons import PolygonLayers
from sprites.track.textures import Fill
from sprites.track.themes import sea
from sprites.track.themes.edgings import edgings
from sprites.track.themes.fields import Fields
from sprites.track.themes.style import Look


class Surroundings:
    def __init__(self, landscape: Landscape, look: Look) -> None:
        land, countryside = landscape.land, landscape.countryside
        self._ground = Fill(look.ground)
        self._fields = Fields(countryside.parcels) if countryside else None
        self._sea = Areas(sea.sea_and_beach(land.shore) if land.shore else ())
        surf = sea.surf(land.shore) if land.shore else ()
        self._edgings = PolygonLayers(chain(surf, edgings(land.arena, look.edgings)))

    def paint(self, canvas: ChunkCanvas) -> None:
        """It covers the chunk, and the ground within the barriers is to be painted over it."""
        canvas.cover(self._ground)
        self._sea.paint(canvas)
        if self._fields:
            self._fields.paint(canvas)
        self._edgings.paint(canvas)
