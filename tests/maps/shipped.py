"""The names of the shipped maps, by kind."""

from maps.catalogue import EASIEST_FIRST, SHIPPED

HEX_MAPS = [n for n in EASIEST_FIRST if b'"hexagonal"' in (SHIPPED / f"{n}.tmx").read_bytes()]
CIRCUITS = [name for name in EASIEST_FIRST if name not in HEX_MAPS]
FOR_SLIDING = EASIEST_FIRST[EASIEST_FIRST.index("jekyll") :]
"""Short, narrow and mostly loose."""
F1_CIRCUITS = [name for name in CIRCUITS if name not in FOR_SLIDING]
WIDE_HEX_MAPS = [name for name in HEX_MAPS if name not in FOR_SLIDING]
