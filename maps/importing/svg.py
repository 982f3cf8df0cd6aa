"""Reads the lines of an SVG drawing, in the drawing's own units."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
import svgelements

from maps.geometry.shapes import bounds
from maps.importing.survey import Role, Survey, named_line
from maps.importing.xml_file import unprefixed
from rules.arrays import Points
from store.errors import FileError

MOST_ELEMENTS = 10_000
MOST_LETTERS = 2_000_000
"""Both count a shape again for each `use` of it."""
LONGEST_STYLE_RULE = 1000
CURVE_SAMPLES = (3, 200)
SAMPLES_ACROSS = 600
"""A curve as long as its shape is wide gets this many samples, within the range above."""
SMALLEST_SHARE = 0.35
"""A shape smaller than this share of the largest is lettering or decoration."""
UNSEEN = (
    "image",
    "text",
    "metadata",
    "foreignObject",
    "marker",
    "mask",
    "pattern",
    "pgf",
    "script",
)
EDITORS_NAME = re.compile(r"(path|rect|circle|ellipse|poly(gon|line)|vector|layer|g)[\d_ -]*", re.I)


def read_svg(root: Element, source: Path) -> list[Survey]:
    """A filled, upright rectangle is a backdrop, unless there is nothing else."""
    _simplify(root)
    try:
        _check_size(root, source)
        text = io.BytesIO(ElementTree.tostring(root))
        shapes = [each for each in svgelements.SVG.parse(text).elements() if _is_shown(each)]
        found = [(line, _is_filled(shape)) for shape in shapes for line in _lines(shape)]
    except FileError:
        raise
    except Exception as error:  # svgelements raises whatever a faulty drawing happens to cause.
        raise FileError(source, f"the drawing cannot be read ({str(error)[:80]})") from error
    if not all((np.abs(line.points) < 1e12).all() for line, _ in found):
        raise FileError(source, "the drawing has a number that is absurd")
    unboxed = [line for line, filled in found if not (filled and _is_box(line.points))]
    return _without_decoration(_with_marks(unboxed or [line for line, _ in found]))


def _simplify(root: Element) -> None:
    """Without a width and a height, the page's size does not scale the drawing's units."""
    for name in ("width", "height"):
        root.attrib.pop(name, None)
    for node in root.iter():
        node[:] = [child for child in node if child.tag not in UNSEEN]
        own = {name: value for name, value in node.attrib.items() if not name.startswith("xml")}
        # Inkscape's attributes include a second `cx` and the like, so the plain ones come last.
        names = sorted(own, key=lambda name: ":" not in name)
        node.attrib = {unprefixed(name): own[name] for name in names}
        rules = (node.text or "").split("}") if node.tag == "style" else []
        short = (rule for rule in rules if len(rule) < LONGEST_STYLE_RULE and "{" in rule)
        node.text, node.tail = "".join(f"{rule}}}" for rule in short), None


def _check_size(root: Element, source: Path) -> None:
    by_id = {f"#{node.get('id')}": node for node in root.iter()}
    waiting, letters = [root], 0
    for _ in range(MOST_ELEMENTS):
        node = waiting.pop()
        letters += len(node.text or "") + sum(map(len, node.attrib.values()))
        waiting += node
        if node.tag == "use" and node.get("href") in by_id:
            waiting.append(by_id[node.attrib["href"]])
        if letters > MOST_LETTERS or len(waiting) > MOST_ELEMENTS:
            break
        if not waiting:
            return
    limit = f"{MOST_ELEMENTS:,} shapes or {MOST_LETTERS // 10**6} MB of outlines"
    raise FileError(source, f"the drawing is past the limit of {limit}; save the lap by itself")


def _is_shown(shape: Any) -> bool:
    return isinstance(shape, svgelements.Shape) and shape.values.get("visibility") != "hidden"


def _is_filled(shape: Any) -> bool:
    return shape.fill is not None and shape.fill.value is not None


def _lines(shape: Any) -> Iterator[Survey]:
    own = shape.values.get("attributes", {})
    name = own.get("label") or own.get("data-name") or own.get("id") or ""
    name = "" if EDITORS_NAME.fullmatch(name) else name
    for part in abs(svgelements.Path(shape)).as_subpaths():
        segments = [each for each in part if each.end is not None]
        if len(points := _sampled(segments)) < 2:
            continue
        closed = isinstance(segments[-1], svgelements.Close)
        yield replace(named_line(points, name, closed=closed), drawn=True)


def _with_marks(lines: list[Survey]) -> list[Survey]:
    """A small shape, such as a flag, stands for a point if its name says that it is the finish."""
    sizes = [abs(bounds(line.points)[1]) for line in lines]
    small = max(sizes, default=0) * SMALLEST_SHARE
    marks = (named_line(line.points.mean(keepdims=True), line.name) for line in lines)
    return [
        replace(mark, drawn=True) if size < small and mark.role is not Role.UNSAID else line
        for line, mark, size in zip(lines, marks, sizes, strict=True)
    ]


def _sampled(segments: list[Any]) -> Points:
    ends = np.array([complex(each.end.x, each.end.y) for each in segments])
    if len(ends) < 2:
        return ends
    step = abs(bounds(ends)[1]) / SAMPLES_ACROSS
    parts = []
    for segment, chord in zip(segments, np.abs(np.diff(ends, prepend=ends[0])), strict=True):
        if isinstance(segment, svgelements.Move | svgelements.Linear):
            parts.append(np.array([[segment.end.x, segment.end.y]]))
        else:
            count = int(np.clip(chord / step if step else np.inf, *CURVE_SAMPLES))
            parts.append(np.asarray(segment.npoint(np.linspace(0, 1, count + 1)[1:])))
    points: Points = np.concatenate(parts) @ np.array([1, 1j])
    return points


def _without_decoration(lines: list[Survey]) -> list[Survey]:
    """Leaves out a frame round the lap, and small closed shapes."""
    plain = [line for line in lines if line.role is Role.UNSAID]
    sizes = {line: abs(bounds(line.points)[1]) for line in plain}
    drawn = max((size for line, size in sizes.items() if not _is_box(line.points)), default=0)
    largest = max(sizes.values(), default=0)
    if drawn > largest * SMALLEST_SHARE**2:
        sizes = {line: size for line, size in sizes.items() if not _is_box(line.points)}
    least = max(sizes.values(), default=0) * SMALLEST_SHARE
    kept = {line for line, size in sizes.items() if size >= least or not line.closed}
    return [line for line in lines if line in kept or line.role is not Role.UNSAID]


def _is_box(points: Points) -> bool:
    """Whether it is an upright rectangle."""
    corner, size = bounds(points)
    local = points - corner
    across = np.minimum(local.real, size.real - local.real)
    down = np.minimum(local.imag, size.imag - local.imag)
    return len(points) >= 4 and bool(np.maximum(across, down).max() <= abs(size) * 1e-3)
