"""The ideal lap: a point mass on the least-curvature line, under a car's limits without Push.

It shares no code with the AI or the physics. The figures are typed in from the tabletop's tables.
The line may use the whole road, since a car is on the road while its centre is.
"""

import math

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

MPH = 0.44704
G = 9.80665
FIRST_UNSAFE = [-6, -5, -5, -4, -3, -2, -2, -2, -1, -1, -1, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3]


def ideal_lap_s(road, car):
    return lap_s(least_curvature_line(road.points, road.left_m, road.right_m), car)


def lap_s(line, car):
    bend, step = np.abs(curvature(line)).tolist(), np.abs(np.roll(line, -1) - line).tolist()
    speed = [corner_speed(car, k) for k in bend]
    count = len(speed)
    for i in range(2 * count, 0, -1):
        here, before = i % count, (i - 1) % count
        brake = pedal_limits(car, speed[here], bend[here])[1]
        speed[before] = min(speed[before], math.sqrt(speed[here] ** 2 + 2 * brake * step[before]))
    for i in range(2 * count):
        here, after = i % count, (i + 1) % count
        drive = pedal_limits(car, speed[here], bend[here])[0]
        speed[after] = min(speed[after], math.sqrt(speed[here] ** 2 + 2 * drive * step[here]))
    return sum(2 * step[i] / (speed[i] + speed[(i + 1) % count]) for i in range(count))


def handling_class(car, speed):
    return car.fast_handling_class if speed > 60 * MPH else car.handling_class


def corner_speed(car, bend):
    fast = math.sqrt(0.4 * G * car.fast_handling_class / max(bend, 1e-9))
    slow = min(math.sqrt(0.4 * G * car.handling_class / max(bend, 1e-9)), 60 * MPH)
    return min(fast if fast > 60 * MPH else slow, car.top_speed_mph * MPH)


def pedal_limits(car, speed, bend):
    band = math.ceil(speed / MPH / 10 - 1e-9) - 1
    spare = handling_class(car, speed) - FIRST_UNSAFE[band] - 0.5 - math.degrees(speed * bend) / 15
    drive = min(15 + 5 * max(spare, 0), car.acceleration_mph)
    brake = car.safe_braking_mph + np.interp(spare, [0, 3, 5], [0, 15, 20])
    return drive * MPH, brake * MPH


def curvature(line):
    """Of the circle through each point and its neighbours."""
    a, b = line - np.roll(line, 1), np.roll(line, -1) - line
    return 2 * (a.conj() * b).imag / (np.abs(a) * np.abs(b) * np.abs(a + b))


def least_curvature_line(centre, left, right):
    """Newton steps on a log barrier, with derivatives by finite differences."""
    count = len(centre) // 3 * 3
    at = np.arange(count) * len(centre) / count
    spectrum = np.fft.fft(centre)
    centre = np.fft.ifft(np.delete(spectrum, count // 2 + np.arange(len(centre) - count)))
    centre *= count / len(spectrum)
    left, right = (np.interp(at, np.arange(len(room)), room) for room in (left, right))
    normal = 1j * np.exp(1j * np.angle(np.roll(centre, -1) - np.roll(centre, 1)))
    bend = curvature(centre)
    low = -np.minimum(left, 0.9 / np.maximum(-bend, 1e-9))
    high = np.minimum(right, 0.9 / np.maximum(bend, 1e-9))
    rows = np.arange(count)

    def residual(offset):
        line = centre + normal * offset
        return curvature(line) * np.sqrt(np.abs(np.roll(line, -1) - np.roll(line, 1)) / 2)

    offset = (low + high) / 2
    for weight in np.geomspace(1e-4, 1e-10, 120):
        now = residual(offset)
        jacobian = sparse.csc_array((count, count))
        for third in range(3):
            slope = (residual(offset + 1e-5 * (rows % 3 == third)) - now) / 1e-5
            columns = (rows + (third - rows + 1) % 3 - 1) % count
            jacobian += sparse.csc_array((slope, (rows, columns)), shape=(count, count))
        above, below = offset - low, high - offset
        hessian = jacobian.T @ jacobian + sparse.diags_array(weight * (above**-2 + below**-2))
        move = spsolve(hessian.tocsc(), weight * (1 / above - 1 / below) - jacobian.T @ now)
        offset = offset + move / max(1, (np.maximum(-move / above, move / below) / 0.8).max())
    return centre + normal * offset
