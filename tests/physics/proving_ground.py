"""Cars on an endless plain, with no race around them."""

import numpy as np

from physics.controls import ControlBank, Controls
from physics.fleet import Fleet, FleetState
from rules.dice import Dice
from rules.handling.push import PushRule
from tests.race.scenes import spec_named

MPH = 0.44704
G = 9.80665


class ProvingGround:
    def __init__(self, *cars, walls=(), dice=None, spec=None, push=PushRule.GAUGE):
        """Each car is its position, its heading and its speed in mph."""
        position, heading, mph = np.array(cars, complex).T
        self.state = FleetState.parked(position, heading.real)
        self.state.bodies.velocity = mph * MPH * np.exp(1j * heading)
        specs = [spec or spec_named("ferrari")] * len(cars)
        self.fleet = Fleet(specs, walls, self.state, dice or Dice(1), push)
        self.ticks = 0

    def run(self, seconds, **controls):
        """The first car is driven; the others coast."""
        bank = ControlBank.idle(len(self.state.tow))
        bank.hand_in(0, Controls(**controls))
        events = []
        for _ in range(round(seconds * 60)):
            self.ticks += 1
            self._before = self.state.bodies.velocity[0]
            events += self.fleet.step(bank, self.ticks / 60)
        return events

    def stand_on(self, surface):
        return self.fleet.stand_on(np.full(len(self.state.tow), surface), self.state.deck, 0)

    @property
    def mph(self):
        return abs(self.state.bodies.velocity[0]) / MPH

    @property
    def position(self):
        return self.state.bodies.position[0]

    @property
    def sideways_g(self):
        return abs(self.turn) * self.mph * MPH / G

    @property
    def turn(self):
        """Of the path over the last tick, as the body really moved."""
        return np.angle(self.state.bodies.velocity[0] / self._before) * 60

    @property
    def slip_deg(self):
        bodies = self.state.bodies
        return np.degrees(np.angle(np.exp(1j * bodies.heading[0]) / bodies.velocity[0]))
