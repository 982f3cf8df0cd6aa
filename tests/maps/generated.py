"""Seeded random circuits, and a way to write any circuit to a file."""

import numpy as np

from maps.importing.tmx import TmxShape, circuit_tmx


def shape(class_name, tag, points, **properties):
    return TmxShape(class_name, tag, np.array(points, dtype=complex), properties)


def write_map(path, *shapes, **properties):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(circuit_tmx(properties, shapes))
    return str(path)


def random_track(seed):
    """A `track` as a person might click one out: a lumpy loop, or at times a figure of eight."""
    rng = np.random.default_rng(seed)
    count = int(rng.integers(6, 24))
    turns = (np.arange(count) + rng.uniform(-0.3, 0.3, count)) * 2 * np.pi / count
    radius_m = rng.uniform(220, 420) + 8 * count
    if rng.random() < 0.2:
        points = (1.4 * np.cos(turns) + 0.7j * np.sin(2 * turns)) * rng.uniform(0.8, 1, count)
    else:
        points = np.exp(1j * turns) * rng.uniform(rng.uniform(0.35, 0.8), 1, count)
        points = points.real * rng.uniform(1, 1.5) + 1j * points.imag
    return shape(
        "track",
        "polygon",
        points * radius_m * np.exp(2j * np.pi * rng.random()),
        road_width=float(rng.integers(12, 25)),
        runoff=float(rng.choice([0, 3, 10, 16, 16, 30])),
        reverse=bool(rng.random() < 0.5),
    )


def random_circuit(seed, folder):
    """Write the circuit of this seed, and give its path."""
    return write_map(folder / f"random-{seed}.tmx", random_track(seed), title=f"Random {seed}")


def stadium(**properties):
    """Clockwise from 0, along y = 0 between x = -400 and 400, and back along y = 160."""
    turn = -80j * np.exp(1j * np.linspace(0, np.pi, 7))
    return shape("track", "polygon", [0, *(400 + 80j + turn), *(-400 + 80j - turn)], **properties)


def box(class_name, corner, size, **properties):
    corners = corner + np.array([0, size.real, size, size.imag * 1j])
    return shape(class_name, "polygon", corners, **properties)
