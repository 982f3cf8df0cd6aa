"""Modelled people at the keyboard. Their keys go through the game's own input code.

They see the race late, and allow for that as people do: they remember which keys they have been
pressing, and guess where that has taken the car.
"""

import cmath
import random
from collections import deque
from functools import cache

import numpy as np
import pygame

from ai.aid_cues import RED
from ai.lanes import SAFE_LANE, Lanes
from game.input.driving import DrivingInput
from maps.road.route import Route
from physics.limits import limits_on
from race.frames.frame import Notice
from rules.combat.aim import HOPELESS
from rules.combat.dodging import is_square
from rules.combat.figures import UNSETTLED

DECISION_TICKS = 6
"""Ten key changes a second."""
RAMP_S = 0.2
PUSH_GRIP = 1 / 3
SPACE = pygame.KSCAN_SPACE
LEFT, RIGHT, UP, DOWN, R, X = (
    pygame.KSCAN_LEFT,
    pygame.KSCAN_RIGHT,
    pygame.KSCAN_UP,
    pygame.KSCAN_DOWN,
    pygame.KSCAN_R,
    pygame.KSCAN_X,
)


@cache
def shown_line(course, spec):
    """The line that the game draws on the road, as a route; and the car's limits along it."""
    route = course.ground.route_for(spec)
    lanes = Lanes(course, route, [spec])
    offset = lanes.offset_m[SAFE_LANE]
    line = Route(lanes.points[SAFE_LANE], route.left_m + offset, route.right_m - offset)
    return line, limits_on(spec, lanes.surfaces[SAFE_LANE])


class Player:
    """Steers for the line on the road. Call it for each tick's controls."""

    late_s = 0.2
    wobble = 0.05
    """The error in each judgement of how much to steer, as a share of full lock."""
    reads_line = False
    """They go by the colours of the line."""

    def __init__(self, race, car, *, braking_help=False):
        self.race, self.car, self.braking_help = race, car, braking_help
        self.spec = race.setup.entrants[car].car
        self.route, self.limits = shown_line(race.course, self.spec)
        self.station = race.course.grid.station_m[car : car + 1]
        self.keyboard, self.held = DrivingInput(), set()
        self.seen = deque(maxlen=round(self.late_s * 10) + 1)
        self.wheel = deque([0.0], maxlen=round(self.late_s * 60))
        self.chance = random.Random(race.setup.seed)
        self.aside = 0.0

    def __call__(self):
        race, car = self.race, self.car
        if race.state.tick % DECISION_TICKS == 0:
            self.seen.append((race.frame(), race.guidance(car) if self.reads_line else None))
            self.press(self.decide(*self.seen[0]))
        controls = self.keyboard.controls(1 / 60)
        self.wheel.append(controls.steer)
        return {car: race.braking_help(car, controls) if self.braking_help else controls}

    def press(self, keys):
        for key in sorted(keys ^ self.held):
            kind = pygame.KEYDOWN if key in keys else pygame.KEYUP
            self.keyboard.handle(pygame.Event(kind, scancode=key, key=0, mod=0))
        self.held = keys

    def decide(self, frame, guidance):
        if frame.notice[self.car] in (Notice.STUCK, Notice.OVERTURNED, Notice.WRONG_WAY):
            return {R}
        position, speed = frame.position[self.car], abs(frame.velocity[self.car])
        way = cmath.phase(frame.velocity[self.car]) if speed > 8 else frame.heading[self.car]
        full_turn = min(speed / 6, self.grip(speed) / max(speed, 1))
        # The path trails the nose, so a car that is sliding has some turning still to come.
        feel, skid = self.race.fleet.limits.of([self.car]), frame.skid[self.car]
        delay_s = (1 / feel.steering_response[0] - 1) / 60
        sliding = np.clip((frame.slip[self.car] - skid * feel.skid_slip[0]) / feel.slip[0], -1, 1)
        way += sliding * self.grip(speed) / max(speed, 8) * delay_s
        position += cmath.rect(speed * delay_s, way)
        full_turn *= 1 + PUSH_GRIP * (X in self.held)
        for wheel in self.wheel:
            way += wheel * full_turn / 60
            position += cmath.rect(speed / 60, way)
        self.station, offset = self.route.locate(np.array([position]), self.station)
        pedals = self.pedals(frame, guidance, speed)
        return pedals | self.steering(offset[0] - self.aside, way, speed, full_turn)

    def grip(self, speed):
        """They have the feel of the car as it is, and of the ground under it."""
        limits = self.race.fleet.limits
        return (limits.fast_grip_mps2 if speed > 27 else limits.slow_grip_mps2)[self.car]

    def steering(self, astray, way, speed, full_turn):
        route = self.route
        here, soon = route.index(self.station + np.array([0, speed * 0.15]))
        wanted = cmath.phase(route.directions[here]) - np.clip(
            astray * 1.3 / (speed + 5), -0.5, 0.5
        )
        turn = route.curvature[soon] * speed + 3.5 * cmath.phase(cmath.rect(1, wanted - way))
        lock = turn / max(full_turn, 0.1) + self.chance.gauss(0, self.wobble)
        now = self.wheel[-1]
        gives = {
            (): now / 3,
            (RIGHT,): min(max(now, now / 3) + 0.05 / RAMP_S, 1),
            (LEFT,): max(min(now, now / 3) - 0.05 / RAMP_S, -1),
        }
        return set(min(gives, key=lambda keys: abs(gives[keys] - lock)))


class KeyboardPlayer(Player):
    """0.2 s late, corners at 80% of grip, and goes round slower cars where there is room."""

    grip_share, brake_share = 0.8, 0.85
    margin_m = 1.5
    """They go round a car no nearer to the edge than this."""

    def most_mps(self, speed, more_grip=0.0):
        """For the corners ahead. They see what ground each is on, and know what rain does."""
        route, limits = self.route, self.limits
        ahead = np.arange(0, 400, route.step_m)
        there = route.index(self.station + ahead)
        bend = np.abs(route.curvature[there]) + 1e-6
        now = self.race.wear.specs[self.car]
        share = np.minimum(limits.grip_share[there], 0.8**now.rain_d)
        per_class = self.grip_share * 3.92 * share * (1 + more_grip) / bend
        fast, slow = per_class * now.fast_handling_class, per_class * now.handling_class
        braking = (
            self.brake_share * 0.447 * (self.spec.safe_braking_mph + 20) * share * route.step_m
        )
        braked = braking.cumsum() - braking[0] * (1 + speed * 0.15 / route.step_m)
        return np.sqrt(np.where(fast > 27**2, fast, slow).clip(9) + 2 * braked.clip(0)).min()

    def pedals(self, frame, guidance, speed, more_grip=0.0):
        most = self.most_mps(speed, more_grip)
        most = min(most, self.dodge(frame, speed))
        soon = speed + self.late_s * ((UP in self.held) * 8 - (DOWN in self.held) * 12)
        return {DOWN} if soon > most + 1 and speed > 8 else {UP} if soon < most else set()

    def dodge(self, frame, speed):
        """Aim beside the nearest car ahead, and give the speed at which to follow it till then."""
        route, me = self.route, self.car
        gaps = frame.distance_m - frame.distance_m[me]
        stations, offsets = route.locate(frame.position, self.station + gaps - speed * self.late_s)
        speeds = np.abs(frame.velocity)
        near = (gaps > -7) & (gaps < 18 + 2.5 * np.maximum(speed - speeds, 0)) & ~frame.ghost
        near[me] = False
        if not near.any():
            self.aside *= 0.8
            return np.inf
        rival = np.where(near, gaps, np.inf).argmin()
        there = route.index(stations[rival] + np.array([0, 0.7, 1.4]) * speed)
        left, right = (side[there].min() - self.margin_m for side in (route.left_m, route.right_m))
        side = np.sign(offsets[me] - offsets[rival] if gaps[rival] < 8 else right - left)
        self.aside = np.clip(offsets[rival] + 5 * side, -max(left, 0), max(right, 0))
        in_the_way = near & (gaps > 2) & (np.abs(offsets - offsets[me]) < 3.2)
        return np.min((speeds + (gaps - 14) * 0.6)[in_the_way], initial=np.inf)


class PushingPlayer(KeyboardPlayer):
    """Brakes later when the gauge is well filled, and holds Push until the corner opens."""

    committed = False

    def pedals(self, frame, guidance, speed):
        gauge_s = frame.push_left[self.car] * frame.push_size_s[self.car]
        bend = abs(self.route.curvature[self.route.index(self.station + speed * 0.2)[0]])
        turning = bend * speed**2 / self.grip(speed)
        if X in self.held:
            self.committed = gauge_s > 0.5 and speed > self.most_mps(speed)
        elif gauge_s > 1.5 and turning < 0.8:
            self.committed = True
        keys = super().pedals(frame, guidance, speed, PUSH_GRIP * self.committed)
        needed = turning > 0.8 or X in self.held
        return keys | {X} if self.committed and needed and speed > self.most_mps(speed) else keys


class GreedyPlayer(KeyboardPlayer):
    """Holds Push all lap, and corners as fast as it allows."""

    def pedals(self, frame, guidance, speed):
        return super().pedals(frame, guidance, speed, PUSH_GRIP) | {X}


class PractisedPlayer(PushingPlayer):
    """The same keys and delay, but quick enough for pros, and leaves room for a car alongside."""

    grip_share, brake_share, margin_m = 0.86, 0.9, 3.5
    ELBOW_M = 4.5

    def steering(self, astray, *motion):
        frame, me = self.seen[0][0], self.car
        back = np.exp(-1j * np.angle(frame.velocity[me] + 1e-9))
        soon = frame.position + frame.velocity * (self.late_s + 0.3)
        for at in ((soon - soon[me]) * back)[~frame.ghost].tolist():
            if abs(at.real) < 8 and 0 < abs(at.imag) < 2 * self.ELBOW_M:
                squeeze = 2 * (self.ELBOW_M - abs(at.imag))
                astray = max(astray, squeeze) if at.imag > 0 else min(astray, -squeeze)
        return super().steering(astray, *motion)


class TriggerPlayer(PractisedPlayer):
    """Holds Fire from start to flag, and takes no notice of sights or warnings."""

    def decide(self, frame, guidance):
        return super().decide(frame, guidance) | {SPACE}


class FightingPlayer(PractisedPlayer):
    """Lines up on the marked car, fires on green, and swerves when a warning shows."""

    SWERVE, RECOVERY = 3, 8
    """A flick takes so many decisions, and they then wait so many. With no room, they skid."""
    swerving, side = -RECOVERY, 0

    def decide(self, frame, guidance):
        self.swerving -= 1
        if self.swerving < -self.RECOVERY and self.is_threatened(frame):
            self.side, self.swerving = self.free_side(frame), self.SWERVE
        keys = super().decide(frame, guidance)
        if not self.side and -self.RECOVERY < self.swerving < 0 and frame.push_left[self.car] > 0.4:
            keys |= {X}
        green = is_square(frame.lined_up[self.car]) and frame.chance[self.car] >= HOPELESS
        return keys | {SPACE} if green else keys

    def steering(self, astray, *motion):
        flicks = self.side and self.swerving > 0
        return {RIGHT if self.side > 0 else LEFT} if flicks else super().steering(astray, *motion)

    def is_threatened(self, frame):
        """A red ring is closing on the car, and the odds beside it are not already long."""
        closing = frame.aiming_until_s - frame.time_s < 1.25
        return ((frame.aiming_at == self.car) & closing & (frame.aiming_chance > 0.1)).any()

    def free_side(self, frame):
        """A side with road and grip to spare and no car on it: 1 right, -1 left or 0 neither."""
        route, me, speed = self.route, self.car, abs(frame.velocity[self.car])
        there = route.index(self.station + np.array([0, 0.4, 0.8, 1.2, 1.6]) * speed)
        offset = route.locate(frame.position[[me]], self.station)[1][0]
        room = {-1: route.left_m[there].min() + offset, 1: route.right_m[there].min() - offset}
        turning = route.curvature[there] * min(speed, self.most_mps(speed)) ** 2 / self.grip(speed)
        for side in room:
            room[side] -= 6 * np.maximum(-side * turning[:3], 0).max() + 99 * (
                side * turning[0] > 0.55
            )
        for at in (frame.position - frame.position[me]) * np.exp(-1j * frame.heading[me]):
            if -7 < at.real < 12 and abs(at.imag) > 1.5:
                side = int(np.sign(at.imag))
                room[side] = min(room[side], abs(at.imag) - 1)
        side = max(room, key=room.get)
        return side if room[side] > 3.5 else 0

    def dodge(self, frame, speed):
        """Take the line of a marked car ahead until it is hit or close, and then go round it."""
        aside, me = self.aside, self.car
        follow, target = super().dodge(frame, speed), frame.target[me]
        gap = frame.distance_m[target] - frame.distance_m[me]
        closing = max(speed - abs(frame.velocity[target]), 0)
        shielded = frame.time_s - frame.unsettled_s[target] < UNSETTLED.protected_s - 1
        if target >= 0 and 11 + 1.2 * closing < gap < 60 and not shielded and self.is_clear(frame):
            route, ahead = self.route, self.station + gap - speed * self.late_s
            theirs = route.locate(frame.position[[target]], ahead)[1][0]
            there = route.index(self.station + np.array([0, 0.7, 1.4]) * speed)
            left, right = (
                side[there].min() - self.margin_m for side in (route.left_m, route.right_m)
            )
            self.aside = (aside + np.clip(theirs, -max(left, 0), max(right, 0))) / 2
        return follow

    def is_clear(self, frame):
        """No car is alongside."""
        return (abs(frame.position - frame.position[self.car]) < 10).sum() == 1


class Beginner(Player):
    """0.4 s late, holds the throttle, brakes only on red, and takes no notice of other cars."""

    late_s = 0.4
    wobble = 0.1
    reads_line = True

    def pedals(self, frame, guidance, speed):
        return {UP, DOWN} if guidance.urgency[0] >= RED else {UP}
