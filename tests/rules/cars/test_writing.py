import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.cars.catalogue import shipped_designs
from rules.cars.reading import read_design
from rules.cars.writing import design_text

STOCK = {path.stem: design for path, design in shipped_designs()}


def read_back(design, folder):
    path = folder / "car.toml"
    path.write_bytes(design_text(design).encode())
    return read_design(path)


@pytest.mark.parametrize("design", STOCK.values(), ids=STOCK)
def test_a_stock_car_reads_back_equal(design, tmp_path):
    assert read_back(design, tmp_path) == design


@given(st.text(min_size=1, max_size=40).filter(lambda name: name.isprintable() and name.strip()))
def test_any_name_reads_back_equal(tmp_path_factory, name):
    design = replace(STOCK["ford"], name=name)
    assert read_back(design, tmp_path_factory.getbasetemp()) == design


def test_an_emptied_list_does_not_come_back_as_its_default(tmp_path):
    assert read_back(replace(STOCK["ford"], crew=()), tmp_path).crew == ()


def test_the_text_starts_with_its_version_and_leaves_defaults_out():
    text = design_text(STOCK["gecko"])
    assert text.startswith('version = 2\nname = "Gecko Buggy"\n')
    assert "chassis" not in text
    assert "false" not in text
