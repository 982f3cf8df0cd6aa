"""Problems with how a map looks. None of them stops a race."""

from maps.cells.tile_layers import tiles_in_use
from maps.checks.problems import Culprit, Problems
from maps.meaning.properties import PropertyReader
from maps.scenery.settings import is_landscaped, rock_of
from maps.tiled.document import (
    Document,
    Image,
    ImageLayer,
)
from maps.tiled.image_size import is_image


def check_artwork(document: Document, problems: Problems) -> None:
    """The guide's picture may be missing, since a race ignores it and `map guide` redraws it."""
    pictured = [layer for layer in document.layers if isinstance(layer, ImageLayer)]
    guides = {each.image.path for each in pictured if each.image and each.is_guide}
    users: dict[Image, Culprit] = {}
    for culprit, tile in tiles_in_use(document, document.layers):
        # A reader refuses a bad value, but these two change only the look.
        slips = Problems()
        properties = PropertyReader(tile.properties, culprit, slips)
        is_landscaped(properties)
        rock_of(properties)
        problems.found += slips.found
        if tile.image:
            users.setdefault(tile.image, culprit)
    users |= {layer.image: f"layer '{layer.name}'" for layer in pictured if layer.image}
    by_path = {image.path: user for image, user in users.items()}
    for path in document.missing_images:
        if path not in guides:
            problems.warn(by_path.get(path, "an unused tile"), f"the image {path} is missing")
    for image, user in users.items():
        if image.embedded is not None and not is_image(image.embedded):
            problems.warn(user, f"the image that is embedded in {image.path.name} is damaged")
