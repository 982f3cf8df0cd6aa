"""Rewrites plain synonyms as the game's own words."""

from dataclasses import replace

from maps.meaning.tiles import is_wall
from maps.meaning.words import (
    CLASS_SYNONYMS,
    MAP,
    TILE,
    VALUE_SYNONYMS,
    WORD_NAMED,
    WORDS,
    Word,
    owner_of,
    spelt_our_way,
)
from maps.tiled.document import TILE_MASK, Document, MapObject, Properties
from store.names import plain


def in_our_words(document: Document) -> Document:
    tiles = {
        gid: replace(tile, properties=our_properties(tile.properties, TILE))
        for gid, tile in document.tiles.items()
    }
    document = replace(document, tiles=tiles, properties=our_properties(document.properties, MAP))
    has_track = any(owner_of(item) == "track" and item.visible for item in document.objects)
    objects = (_object(item, document, has_track=has_track) for item in document.objects)
    return replace(document, objects=tuple(objects))


def our_properties(properties: Properties, owner: str) -> Properties:
    """A synonym counts only if the word itself is not there, and its value suits the word."""
    ours = dict(properties)
    for word in WORDS if ours else ():
        if owner not in word.homes:
            continue
        if word.name not in ours and (typed := _synonym(word, ours, owner)):
            ours[word.name] = ours.pop(typed)
        if word.values and (value := VALUE_SYNONYMS.get(plain(str(ours.get(word.name))))):
            ours[word.name] = value if word.takes(value) else ours[word.name]
    return ours


def _synonym(word: Word, properties: Properties, owner: str) -> str | None:
    foreign = owner == TILE and word.name != "surface" and "surface" not in properties
    names = word.spellings + ([] if foreign else word.loose.split())
    found = (
        name for name, value in properties.items() if plain(name) in names and word.takes(value)
    )
    return next(found, None)


def _object(item: MapObject, document: Document, *, has_track: bool) -> MapObject:
    meant = CLASS_SYNONYMS.get(plain(item.class_name))
    if meant and not (meant == "track" and (has_track or item.shape != "polygon")):
        item = replace(item, class_name=meant)
    properties = our_properties(item.properties, owner_of(item))
    if tile := document.tiles.get(item.gid & TILE_MASK):
        properties = {**_inherited(item, tile.properties), **properties}
    return replace(item, properties=properties)


def _inherited(item: MapObject, tile: Properties) -> Properties:
    """As in Tiled, a tile object has its tile's properties unless it sets its own."""
    names = ("surface", "material") if owner_of(item) == "wall" or is_wall(tile) else ("surface",)
    said = (name for name in names if WORD_NAMED[name].takes(tile.get(name)))
    return {name: spelt_our_way(tile[name]) for name in said}
