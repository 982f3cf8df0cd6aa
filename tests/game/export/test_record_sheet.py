import re

from msgspec.structs import replace
from typer.testing import CliRunner

from game.commands.main import app
from game.export.record_sheet import record_sheet
from rules.cars.car import build
from rules.cars.catalogue import find_car
from rules.cars.reading import read_design


def boxes(page):
    rows = re.findall(r"<tr><th>([^<]*)</th><td>\d+</td><td>(<span>.*)</td></tr>", page)
    return [(name, cell.count("<i>")) for name, cell in rows]


def test_the_ferrari_has_a_box_for_every_point_of_its_printed_sheet(tmp_path):
    out = tmp_path / "ferrari.html"
    assert CliRunner().invoke(app, ["car", "sheet", "ferrari", str(out)]).exit_code == 0
    page = out.read_text(encoding="utf-8")
    assert set(boxes(page)) >= {
        ("front armour", 20),
        ("left armour", 15),
        ("underbody armour", 10),
        ("back left tyre", 10),
        ("front right hub guard", 10),
        ("engine", 12),
        ("fuel tank", 4),
        ("driver", 3),
        ("turret machine gun", 3),
        ("turret machine gun", 20),
    }
    assert "355,190" in page
    assert not re.search(r"src=|href=|url\(|<script", page)


def test_a_name_stays_text_and_an_illegal_car_says_so():
    design = read_design(find_car("ferrari"))
    page = record_sheet(build(replace(design, name="<script>&", extinguisher=None)))
    assert "<script" not in page
    assert "<h1>&lt;script&gt;&amp;</h1>" in page
    assert "must have a fire extinguisher" in page


def test_a_sheet_is_never_written_over_a_design(tmp_path):
    design = tmp_path / "mine.toml"
    design.write_text("precious")
    assert CliRunner().invoke(app, ["car", "sheet", "ferrari", str(design)]).exit_code == 2
    assert design.read_text() == "precious"
