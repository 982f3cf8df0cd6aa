import pytest

from rules.cars.car import build
from rules.cars.reading import read_design
from rules.cars.writing import design_text
from tests.rules.cars.editing import DUELLISTS


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("kart", (2300, 3848, 10, 135, 4)),
        ("bodyguard", (5925, 15_400, 5, 90, 3)),
        ("rhino", (4196, 9521, 5, 90, 3)),
        ("pickup", (5930, 22_101, 10, 132.5, 2)),
    ],
)
def test_a_duellist_is_legal_and_has_its_printed_figures(name, printed, tmp_path):
    car = build(read_design(DUELLISTS / f"{name}.toml"))
    sheet, goes = car.sheet, car.performance
    figures = sheet.weight_lb, sheet.cost, goes.acceleration_mph, goes.top_speed_mph
    assert (*figures, goes.handling_class, car.problems) == (*printed, ())
    (path := tmp_path / "car.toml").write_bytes(design_text(car.design).encode())
    assert read_design(path) == car.design
