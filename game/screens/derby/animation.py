"""How each event looks and sounds. The scene's copy of the state follows along."""

import math
from collections.abc import Callable

from game.screens.derby import sounds
from game.screens.derby.dice_tray import tray_for
from game.screens.derby.scene import DerbyScene
from game.screens.tabletop.interfaces import EventAnimation
from game.sound import tabletop
from game.sound.synth import Wave
from rules.derby import events as ev
from rules.derby.draft import unpicked
from rules.derby.figures import FIGURES, Ability, CollisionOutcome, describe
from rules.derby.state import Cloud
from rules.derby.track import degrees_of
from rules.events import Event, Finish, Lap, Overtake, Retirement, Roll
from sprites.animals.art import LOOP_S
from sprites.animals.coats import GAS
from sprites.effects.tabletop import DUST
from sprites.palette import ACCENT, AMBER, CYAN, GREEN, RED, SLATE, Colour

RUN_YARDS_PER_S = 55
MOVE_S = (0.22, 0.9)
DUST_YARDS = 1.6
LEAD = 0.75
"""The camera looks this far along a move."""
THROW_S = 0.6
TUMBLE_SHARE = 0.35
"""The dice tumble for this share of a roll's time on show."""
SHOUTS: dict[CollisionOutcome, str] = {
    "nothing": "Unharmed",
    "slowed": "Half speed",
    "winded": "Half speed, twice",
    "thrown_off": "Thrown off!",
    "damaged": "Hurt!",
    "out": "Knocked out!",
}
NOISES: dict[Ability, Callable[[], Wave]] = {
    "cloud": sounds.raspberry,
    "bite": sounds.snap,
    "rock": sounds.whoosh,
    "charge": sounds.whoosh,
    "dither": sounds.droop,
    "pushover": sounds.droop,
}


class DerbyAnimator:
    def __init__(self, scene: DerbyScene) -> None:
        self._scene, self._sound = scene, scene.shell.sound.effect

    def animate(self, event: Event) -> EventAnimation:
        scene = self._scene
        scene.tray = None
        match event:
            case ev.DraftRoll(pick=pick):
                self._sound(tabletop.dice)
                return EventAnimation(0.45, lambda share: scene.draft.roll(pick, share), suspense=1)
            case ev.Picked():
                return self._pick(event)
            case _ if len(scene.runners) < len(scene.state.racers):
                return EventAnimation()
            case ev.TurnBegan():
                return self._begin_turn(event)
            case ev.Paced(car=car, speed=speed):
                scene.state.racers[car].speed = speed
                return self._roll(event, 0.7) if event.dice else EventAnimation()
            case ev.WitsRoll(result=result):
                return EventAnimation() if result == "passed" else self._roll(event, 1.1)
            case Roll():
                return self._roll(event, 1.6)
            case ev.Moved():
                return self._move(event)
            case ev.Used():
                return self._use(event)
            case ev.Collision(car=car, other=other):
                scene.effects.burst((scene.place(car) + scene.place(other)) / 2, "star", 9, 5)
                self._sound(sounds.bump)
                return self._clash(car, other)
        return self._mishap(event) or self._news(event)

    def _mishap(self, event: Event) -> EventAnimation | None:
        scene = self._scene
        match event:
            case ev.Stopped(car=car, by="obstacle"):
                scene.state.racers[car].stunned_until = scene.state.turn + 1
                scene.runners[car].animation = "stunned"
                scene.effects.burst(scene.place(car), "star", 7, 4)
                return self._shout(car, "Stunned!", RED, sounds.dizzy, 1.0)
            case ev.Stopped(car=car):
                return self._shout(car, "No short cuts!", AMBER, sounds.droop)
            case ev.LeftTrack(car=car):
                scene.effects.burst(scene.place(car), "puff", 8, 2.5, DUST)
                return self._shout(car, "Off the track!", AMBER, sounds.droop)
            case ev.Suffered(car=car, outcome=outcome):
                scene.effects.burst(scene.place(car), "star", 4, 3)
                return self._shout(car, SHOUTS[outcome], RED, sounds.droop)
            case ev.Bitten(car=car, other=other):
                self._shout(car, "Bitten!", RED, sounds.snap)
                return self._act(other, car)
            case ev.Gassed(car=car):
                return self._shout(car, "Pfff! Gassed", GAS, sounds.raspberry)
            case Retirement(car=car, status="destroyed"):
                scene.state.racers[car].status = "destroyed"
                scene.set_out()
                self._sound(sounds.lament)
                return EventAnimation(0.9)
        return None

    def _news(self, event: Event) -> EventAnimation:
        scene = self._scene
        match event:
            case ev.Serviced(car=car, points=points, repaired=repaired):
                scene.state.racers[car].points = points
                return self._shout(
                    car, "Repaired!" if repaired else "Refreshed!", CYAN, sounds.sparkle
                )
            case ev.Yielded(car=car):
                return self._shout(car, "After you", SLATE, None, 0.25)
            case Overtake(car=car, place=place):
                return self._shout(car, f"P{place}!", GREEN, sounds.whoosh, 0)
            case Lap(car=car, lap=lap) if lap < scene.race.setup.laps:
                last = lap + 1 == scene.race.setup.laps
                return self._shout(
                    car, "Last lap!" if last else f"Lap {lap + 1}", ACCENT, sounds.bell
                )
            case Finish(car=car, place=place):
                scene.effects.burst(scene.place(car), "star", 14, 8)
                if place == 1:
                    return self._shout(car, "WINNER!", ACCENT, sounds.cheer, 1.6)
                return self._shout(car, f"Home in P{place}", ACCENT, sounds.bell)
            case ev.CloudLifted(spot=spot):
                scene.state.clouds = [each for each in scene.state.clouds if each.spot != spot]
                scene.effects.burst(spot.point, "puff", 8, 4, GAS)
        return EventAnimation()

    def _pick(self, event: ev.Picked) -> EventAnimation:
        scene = self._scene
        if not scene.drafting:
            return EventAnimation()
        roster = scene.race.game.roster
        named = (each for each in unpicked(scene.race.play) if roster[each].name == event.animal)
        scene.state.racers[event.car].animal = next(named, None)
        scene.set_out()
        self._sound(sounds.sparkle)
        return EventAnimation(1.8 if len(scene.runners) == len(scene.state.racers) else 0.7)

    def _begin_turn(self, event: ev.TurnBegan) -> EventAnimation:
        scene, car = self._scene, event.car
        starts = not scene.state.turn
        scene.state.turn, scene.focus = round(event.time_s), car
        if starts:
            scene.camera.look_at(scene.focus_point, at_once=True)
            return self._shout(car, "They're off!", ACCENT, tabletop.fanfare, 1.0)
        scene.camera.keep_in_view(scene.focus_point)
        if event.hindrance:
            words = {"stunned": "Still dizzy", "gassed": "Choking!", "halved": SHOUTS["slowed"]}
            return self._shout(car, words[event.hindrance], AMBER, None)
        return EventAnimation(0.12)

    def _roll(self, roll: Roll, seconds: float) -> EventAnimation:
        scene = self._scene
        tray = scene.tray = tray_for(roll)
        self._sound(tabletop.dice if roll.dice else sounds.snap)
        clash = (
            self._clash(roll.car, roll.other) if isinstance(roll, ev.Showdown) else EventAnimation()
        )

        def during(share: float) -> None:
            tray.settled = min(share / TUMBLE_SHARE, 1)
            clash.during(tray.settled)

        return EventAnimation(seconds, during, suspense=TUMBLE_SHARE if roll.dice else 0)

    def _move(self, event: ev.Moved) -> EventAnimation:
        scene, runner = self._scene, self._scene.runners[event.car]
        start, span = event.start.point, event.end.point - event.start.point
        yards, thrown = abs(span) / scene.track.yard_m, event.how == "thrown"
        runner.animation, dusted = "stunned" if thrown else "run", 0.0
        self._sound(sounds.whoosh if thrown else sounds.hooves)
        scene.camera.look_at(start + LEAD * span)

        def during(share: float) -> None:
            nonlocal dusted
            runner.at, runner.hop = start + span * share, math.sin(math.pi * share) * thrown
            runner.station_m = event.start.station_m * (1 - share) + event.end.station_m * share
            runner.degrees = event.degrees + 720 * share * thrown
            if share * yards > dusted + DUST_YARDS:
                dusted = share * yards
                scene.effects.burst(runner.at - span / yards, "puff", 1, 0.8, DUST)
            if share == 1:
                racer = scene.state.racers[event.car]
                racer.spot, racer.degrees = event.end, event.degrees
                runner.animation = scene.at_rest(event.car)

        seconds = min(max(yards / RUN_YARDS_PER_S, MOVE_S[0]), MOVE_S[1])
        return EventAnimation(THROW_S if thrown else seconds, during)

    def _use(self, event: ev.Used) -> EventAnimation:
        scene, car, ability = self._scene, event.car, event.ability
        noise = NOISES.get(ability, sounds.sparkle)
        self._shout(car, describe(ability).title, scene.runners[car].colour, noise)
        if ability == "cloud":
            scene.state.clouds.append(Cloud(car, event.spot, scene.state.racers[car].degrees, 0))
            scene.effects.burst(event.spot.point, "puff", 10, FIGURES.cloud_yards, GAS)
        elif ability == "rock" and event.other is not None:
            scene.effects.throw(scene.place(car), scene.place(event.other), LOOP_S["action"])
        elif noise is sounds.sparkle:
            scene.effects.burst(scene.place(car), "star", 5, 3)
        return self._act(car, event.other)

    def _act(self, car: int, towards: int | None) -> EventAnimation:
        scene, runner = self._scene, self._scene.runners[car]
        runner.animation, runner.seconds = "action", 0.0
        if towards is not None:
            runner.degrees = degrees_of(scene.place(towards) - runner.at)

        def during(share: float) -> None:
            if share == 1:
                runner.animation = scene.at_rest(car)

        return EventAnimation(LOOP_S["action"] + 0.1, during)

    def _clash(self, car: int, other: int) -> EventAnimation:
        """The two lunge at each other, and fall back."""
        scene = self._scene
        places = {each: scene.place(each) for each in (car, other)}
        middle = sum(places.values()) / len(places)
        scene.camera.keep_in_view(middle)

        def during(share: float) -> None:
            for each, place in places.items():
                runner, lunge = scene.runners[each], math.sin(math.pi * share)
                runner.at, runner.hop = place + 0.5 * lunge * (middle - place), 0.4 * lunge
                runner.animation = "action" if share < 1 else scene.at_rest(each)

        return EventAnimation(0.5, during)

    def _shout(
        self,
        car: int,
        words: str,
        colour: Colour,
        noise: Callable[[], Wave] | None,
        seconds: float = 0.6,
    ) -> EventAnimation:
        self._scene.effects.say(self._scene.place(car), words, colour)
        if noise:
            self._sound(noise)
        return EventAnimation(seconds)
