from hypothesis import given
from hypothesis import strategies as st

from rules import hexes


@given(st.tuples(st.integers(-12, 12), st.integers(-12, 12)))
def test_a_line_takes_the_fewest_steps_to_its_end(offset):
    for line in hexes.lines(offset):
        assert len(line) == hexes.length(offset)
        assert tuple(sum(hexes.DIRECTIONS[d][axis] for d in line) for axis in (0, 1)) == offset


def test_a_line_along_an_edge_has_two_sides():
    assert (hexes.lines((2, 0)), set(hexes.lines((1, 1)))) == (((0, 0),), {(0, 1), (1, 0)})


def test_bearings_run_clockwise():
    assert [hexes.bearing(each, 1) for each in hexes.DIRECTIONS] == [-60, 0, 60, 120, -180, -120]
