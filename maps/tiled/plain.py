"""Hands plain TMX to pytmx."""

import importlib
import logging
import sys
from typing import Any
from xml.etree.ElementTree import Element


def load_plain(root: Element) -> Any:
    tiled_map = _pytmx().TiledMap(allow_duplicate_names=True, invert_y=False, load_all=False)
    tiled_map.filename = ""  # Mended paths are complete.
    return tiled_map.parse_xml(root)


def _pytmx() -> Any:
    """pytmx without its optional pygame, which is slow to import and prints a greeting."""
    if "pytmx" in sys.modules or "pygame" in sys.modules:
        return importlib.import_module("pytmx")
    logging.getLogger("pytmx").addHandler(logging.NullHandler())
    sys.modules["pygame"] = None  # type: ignore[assignment]
    try:
        return importlib.import_module("pytmx")
    finally:
        del sys.modules["pygame"]
