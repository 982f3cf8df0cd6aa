"""The set-up and the map, as replays and saved races both hold them."""

import msgspec

from maps.course import MAX_CARS, Course
from maps.packing.bundle import LIMIT_MB, pack_map, unpack_map
from maps.packing.stored_course import course_from_bytes, course_to_bytes
from maps.tiled.document import Document
from race.replay import format as fmt
from race.setup import Setup
from store.blocks import BlockFile
from store.growing import Blocks
from store.vetting import blaming, require, vet


def setup_blocks(map_: Course | Document | None, setup: object) -> Blocks:
    blocks = [(fmt.SETUP, msgspec.msgpack.encode(setup))]
    if document := map_.document if isinstance(map_, Course) else map_:
        blocks.append((fmt.MAP_FILES, pack_map(document)))
    if isinstance(map_, Course):
        blocks.append((fmt.COURSE, course_to_bytes(map_)))
    return blocks


def read_setup(file: BlockFile) -> Setup:
    with blaming(file.path, "the set-up"):
        setup = msgspec.msgpack.decode(file.needed(fmt.SETUP), type=Setup)
        require(1 <= len(setup.entrants) <= MAX_CARS, f"a race has 1 to {MAX_CARS} cars")
        vet(setup)
    return setup


def read_document(file: BlockFile) -> Document:
    """The map's own files, unpacked into the cache."""
    with blaming(file.path, "the map"):
        return unpack_map(file.needed(fmt.MAP_FILES, LIMIT_MB))


def read_course(file: BlockFile) -> Course:
    document = read_document(file)
    with blaming(file.path, "the course"):
        return course_from_bytes(file.needed(fmt.COURSE, LIMIT_MB), document)
