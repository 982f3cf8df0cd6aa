"""The names of the shipped maps, by kind."""

from maps.catalogue import EASIEST_FIRST, SHIPPED

HEX_MAPS = [n for n in EASIEST_FIRST if b'"hexagonal"' in (SHIPPED / f"{n}.tmx").read_bytes()]
CIRCUITS = [name for name in EASIEST_FIRST if name not in HEX_MAPS]
