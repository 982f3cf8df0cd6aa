"""A Hairpin bot. Race it with: hairpin watch --ai bot.py:Steady --ai rookie"""

from math import sqrt

from ai.bot import Controls, View


class Steady:
    def drive(self, view: View) -> Controls:
        car, limits = view.car, view.car.limits
        # Steer along the arc that meets the racing line a third of a second ahead.
        aim = next(point for point in view.road if point.distance > 4 + car.speed / 3)
        arc = 2 * aim.y / (aim.x**2 + aim.y**2 + 1)
        # Go no faster than lets us brake for every bend in sight, and for the car in front.
        speed = min(
            sqrt(0.8 * point.grip / (abs(point.curvature) + 1e-6) + point.braking * point.distance)
            for point in view.road
        )
        for rival in view.rivals:
            if rival.solid and rival.x > 0 and abs(rival.y - arc * rival.x**2 / 2) < 3:
                speed = min(speed, max(rival.speed + (rival.x - 14) / 2, 3))
        return Controls(
            steer=arc * car.speed / max(limits.turn_rate, 0.01),
            throttle=(speed - car.speed) / 2,
            brake=(car.speed - speed) / 2 if car.speed > 3 else 0,
            recover=car.notice in ("stuck", "wrong_way", "overturned"),
            fire=car.chance > 0.5,
            pit=car.pit_advice,
        )
