"""The outline of each of Tiled's sized shapes, unrotated, with its top left corner at zero."""

import numpy as np

from maps.tiled.document import Shape
from rules.arrays import Points

ELLIPSE_POINTS = 48


def outline(shape: Shape, width: float, height: float) -> Points:
    if shape == "point":
        return np.zeros(1, complex)
    if shape == "ellipse":
        circle = np.exp(2j * np.pi * np.arange(ELLIPSE_POINTS) / ELLIPSE_POINTS)
        return np.asarray((1 + circle.real) * width / 2 + 1j * (1 + circle.imag) * height / 2)
    if shape == "capsule":
        return _capsule(width, height)
    return np.array([0, width, complex(width, height), 1j * height], complex)


def _capsule(width: float, height: float) -> Points:
    radius = min(width, height) / 2
    along = 1 if width >= height else 1j
    cap = radius * along * np.exp(1j * np.pi * np.linspace(-0.5, 0.5, ELLIPSE_POINTS // 2 + 1))
    end = cap + along * abs(width - height) / 2
    return np.asarray(np.concatenate([end, -end]) + complex(width, height) / 2)
