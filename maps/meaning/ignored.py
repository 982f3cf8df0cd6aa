"""Names the properties and classes that look meant for the game, but that it does not read."""

from collections.abc import Iterator

from maps.cells.tile_layers import SURFACES, tiles_in_use
from maps.checks.problems import Culprit, Problems
from maps.drawing import CLASSES, kind_of, name_for_class
from maps.meaning.properties import FLAGS, STAND_INS
from maps.meaning.tiles import is_wall, is_wall_shape
from maps.meaning.words import (
    CLASSLESS,
    FOREIGN,
    HEX_LAYER,
    LAYER,
    LONG_WORD,
    MAP,
    TILE,
    WORDS,
    Word,
    class_like,
    nearest,
    owner_of,
)
from maps.tiled.document import Document, Layer, MapObject, ObjectLayer, Properties
from store.names import plain

SHOWN_LETTERS = 40
_HOMES = {MAP: "the map", TILE: "a tile", "track": "the `track`"}


def check_words(document: Document, problems: Problems) -> None:
    """The document is already in our words, so whatever else is left has no effect."""
    for culprit, cause in _ignored(document):
        problems.ignore(culprit, cause)


def _ignored(document: Document) -> Iterator[tuple[Culprit, str]]:
    layer_kind = HEX_LAYER if kind_of(document) == "hex" else LAYER
    layers = [layer for layer in document.layers if layer.visible]
    holders: list[tuple[Culprit, str, Properties]] = [(None, MAP, document.properties)]
    holders += [(name, layer_kind, properties) for name, properties in document.holders]
    holders += [(f"layer '{layer.name}'", layer_kind, layer.properties) for layer in layers]
    for user, tile in tiles_in_use(document, layers):
        holders.append((user, TILE, tile.properties))
        for shape in tile.colliders:
            if class_like(shape.class_name) == "wall" and not is_wall_shape(shape):
                typed = f"the Class `{shape.class_name[:SHOWN_LETTERS]}` of this tile's"
                yield user, f"{typed} collision shape is ignored; did you mean `wall`?"
    for item in document.objects:
        if item.visible:
            owner, meant = owner_of(item), _class_meant(item)
            # A lost track is fatal, and is explained where it is looked for.
            if meant and (meant[0] != "track" or _has_track(document)):
                yield item, meant[1]
            if not meant:
                holders.append((item, owner, _unused(item)))
    for layer in layers:
        if cause := _layer_for_class(layer):
            yield f"layer '{layer.name}'", cause
    for culprit, owner, properties in holders:
        for name in properties:
            if cause := _why_ignored(name, properties, owner):
                whose = "map property" if owner == MAP else "property"
                yield culprit, f"{whose} `{name[:SHOWN_LETTERS]}` is ignored{cause}"


def _has_track(document: Document) -> bool:
    return any(owner_of(item) == "track" for item in document.objects)


def _class_meant(item: MapObject) -> tuple[str, str] | None:
    """The class that an object should have had, and how to say so."""
    owner = owner_of(item)
    if owner == FOREIGN and (meant := class_like(item.class_name)):
        typed = item.class_name[:SHOWN_LETTERS]
        return meant, f"the Class `{typed}` is ignored; did you mean `{meant}`?"
    if owner != CLASSLESS:
        return None
    for name in ("class", "type"):
        if meant := class_like(str(item.properties.get(name, ""))):
            return meant, f"property `{name}` is ignored; set the object's own Class to `{meant}`"
    for name in ("wall", "pit", "finish"):
        if FLAGS.get(str(item.properties.get(name)).lower()):
            return name, f"property `{name}` is ignored; set the object's own Class to `{name}`"
    if item.shape not in ("text", "tile") and (meant := class_like(item.name.rstrip("0123456789"))):
        return meant, name_for_class(item.name, meant)
    return None


def _unused(item: MapObject) -> Properties:
    """Its properties, less those that have made it solid."""
    if is_wall(item.properties) and (item.shape == "tile" or owner_of(item) == "wall"):
        return {k: v for k, v in item.properties.items() if k not in ("surface", "material")}
    return item.properties


def _layer_for_class(layer: Layer) -> str | None:
    if not isinstance(layer, ObjectLayer):
        return None
    meant = class_like(layer.class_name) or class_like(layer.name)
    shapes = [item for item in layer.objects if item.visible and item.shape not in ("text", "tile")]
    bare = [item for item in shapes if not item.class_name and not _class_meant(item)]
    if meant in (None, "track") or not bare:
        return None
    objects = f"object {bare[0].id}" + (f" and {len(bare) - 1} more" if bare[1:] else "")
    return f"a layer's name and Class are ignored; set the Class of {objects} to `{meant}`"


def _why_ignored(name: str, properties: Properties, owner: str) -> str | None:
    """The end of a sentence, or None if the property is read or is some other program's."""
    value = properties[name]
    at_home = [word for word in WORDS if owner in word.homes]
    if isinstance(value, dict | list) or value == "" or any(name == w.name for w in at_home):
        return None
    is_flag = name in SURFACES and FLAGS.get(str(value).lower())
    if owner == TILE and "surface" not in properties and is_flag:
        return f"; set the tile's `surface` to {name}"
    for word in at_home:
        if _is_meant_at_home(word, name, properties, owner):
            if word.name in properties:
                return f", as there is also `{word.name}`"
            return f"; did you mean `{word.name}`{_wanted(word, value)}?"
    for word in WORDS:
        if word not in at_home and _is_misplaced(word, plain(name), value, owner):
            return _where_it_belongs(word, name, owner)
    return None


def _is_meant_at_home(word: Word, name: str, properties: Properties, owner: str) -> bool:
    typed, value = plain(name), properties[name]
    if word.name in properties and (word.values is None or properties[word.name] == value):
        return False
    if typed in word.spellings or nearest(typed, word.spellings):
        own = plain(word.name)
        unmistakable = len(own) >= LONG_WORD and (typed == own or nearest(typed, [own]))
        return bool(unmistakable) or word.resembles(value)
    if owner == TILE and word.name != "surface" and "surface" not in properties:
        return False
    if owner in CLASSES and word.name not in properties and _only_suits(word, value):
        return True
    return word.is_hinted(typed) and (owner in CLASSES or word.resembles(value))


def _only_suits(word: Word, value: object) -> bool:
    """Whether the value is a surface or a material, which gives its property away."""
    return word.name in ("surface", "material") and word.takes(value)


def _is_misplaced(word: Word, typed: str, value: object, owner: str) -> bool:
    ours = owner in CLASSES
    named = typed in word.spellings or bool(nearest(typed, word.spellings))
    if typed in word.loose.split():
        named = (ours and word.values is not None) or (
            owner == CLASSLESS and _only_suits(word, value)
        )
    suits = word.resembles(value) or (typed == "surface" and plain(str(value)) in STAND_INS)
    return named and (ours or owner in word.strays) and suits


def _wanted(word: Word, value: object) -> str:
    if word.values is None or word.takes(value):
        return ""
    if isinstance(word.values, tuple):
        return ", a number from {:g} to {:g}".format(*word.values)
    return ", true or false" if "true" in word.values else f", one of {', '.join(word.values)}"


def _where_it_belongs(word: Word, name: str, owner: str) -> str:
    classes = " or ".join(f"`{home}`" for home in word.homes if home in CLASSES)
    it = "it" if name == word.name else f"`{word.name}`"
    if owner in (CLASSLESS, FOREIGN) and classes:
        return f"; {it} needs the object's Class to be {classes}"
    homes = (_HOMES.get(home, f"a `{home}`") for home in word.homes)
    return f" here; {it} belongs on {' or '.join(homes)}"
