"""How each event of a match is acted out and heard."""

from msgspec.structs import replace

from game.screens.deathrace.scene import DeathRaceScene
from game.screens.tabletop.interfaces import EventAnimation
from game.sound import combat, tabletop
from rules.deathrace import events as e
from rules.deathrace.state import Vehicle
from rules.deathrace.tables import PARTS
from rules.deathrace.wording import HOBBLES
from rules.events import Event
from sprites.palette import ACCENT, AMBER, GREEN, MUTED, PURPLE, RED, Colour

STEP_S, TURN_S, SLIDE_S = 0.085, 0.09, 0.2
GLANCE_S, ROLL_S, SHOT_S, NEWS_S, WRECK_S = 0.25, 0.55, 0.45, 0.7, 1.2
MISS_HEXES = 0.7
WOBBLE_HEXSIDES = 0.7


class DeathRaceAnimator:
    """It keeps the scene's copy of the state in step with what has been shown."""

    def __init__(self, scene: DeathRaceScene) -> None:
        self._scene, self._sound = scene, scene.shell.sound.effect

    def animate(self, event: Event) -> EventAnimation:
        state = self._scene.state
        if isinstance(event, e.Initiative):
            state.turn, state.phase, self._scene.resolving = int(event.time_s), "move", False
            state.initiative, state.queue = list(event.teams), list(event.teams)
            self._sound(tabletop.dice)
            return EventAnimation(NEWS_S)
        if not hasattr(event, "car"):
            return EventAnimation(WRECK_S)
        car = state.vehicles[event.car]
        self._scene.focus, self._scene.pointed = car.index, None
        self._scene.camera.keep_in_view(self._at(car.index))
        return self._moving(event, car) or self._fighting(event, car) or self._hurt(event, car)

    def _moving(self, event: Event, car: Vehicle) -> EventAnimation | None:
        match event:
            case e.SetOff():
                if event.mp:
                    self._scene.camera.stand_back()
                    self._sound(tabletop.revving)
                return EventAnimation(GLANCE_S)
            case e.Moved():
                return self._step(event, car)
            case e.DrivingRoll():
                self._sound(tabletop.dice)
                verdict = "passed" if event.passed else "failed"
                text = _rolled(f"{event.rule.capitalize()} roll {verdict}", event)
                return self._say(car, text, GREEN if event.passed else RED, ROLL_S)
            case e.Slide():
                self._sound(tabletop.screech)
                return EventAnimation(GLANCE_S)
            case e.Impact():
                self._scene.effects.sparks(self._at(car.index))
                self._sound(combat.breaking)
                return self._say(car, "Crash!", RED, ROLL_S)
            case e.LapDone():
                car.laps = event.lap
                self._scene.state.lap_points[car.team] += event.points
                self._sound(tabletop.fanfare)
                return self._say(car, f"Lap {event.lap}: +{event.points} points", ACCENT, NEWS_S)
        return None

    def _fighting(self, event: Event, car: Vehicle) -> EventAnimation | None:
        match event:
            case e.TurretTurned():
                car.turret = event.turret
            case e.ShotRoll():
                return self._shot(event)
            case e.ChargeDeclared():
                return self._say(car, "Charge!", AMBER, ROLL_S)
            case e.ChargeRoll():
                self._scene.resolving |= event.rule == "charge"
                self._sound(tabletop.dice)
                text = _rolled("Rammed" if event.passed else "Missed", event)
                return self._say(car, text, AMBER if event.passed else MUTED, ROLL_S)
            case e.Rammed():
                self._scene.effects.sparks((self._at(event.car) + self._at(event.target)) / 2)
                self._sound(combat.breaking)
                return EventAnimation(GLANCE_S)
        return None

    def _hurt(self, event: Event, car: Vehicle) -> EventAnimation:
        scene = self._scene
        match event:
            case e.Hit():
                car.armour[event.location] = event.armour
                car.structure[event.location] = event.structure
                scene.effects.sparks(self._at(car.index))
                self._sound(combat.hit_taken)
                return self._say(car, f"-{event.damage} {event.location}", RED, SHOT_S)
            case e.MotiveRoll() if event.result != "none":
                car.cruise_mp = event.cruise_mp
                return self._say(car, f"{event.result.capitalize()} motive damage", AMBER, NEWS_S)
            case e.Mended():
                car.cruise_mp = event.cruise_mp
                return self._say(car, f"Patched up: cruise {event.cruise_mp}", GREEN, GLANCE_S)
            case e.Hobbled():
                car.hobble = event.hobble
                return self._say(car, HOBBLES[event.hobble].capitalize(), AMBER, NEWS_S)
            case e.CriticalRoll() if event.result != "none":
                self._sound(combat.breaking)
                return self._say(car, f"Critical: {event.result}", PURPLE, NEWS_S)
            case e.BladeRoll(result="lost"):
                car.blade = False
                return self._say(car, "Blade lost", AMBER, NEWS_S)
            case e.Destroyed():
                car.destroyed_on = scene.state.turn
                if event.by is not None:
                    scene.state.kill_points[scene.state.vehicles[event.by].team] += event.points
                scene.effects.explosion(self._at(car.index))
                self._sound(combat.explosion)
                points = f" +{event.points} points" * bool(event.points)
                return self._say(car, f"Destroyed!{points}", ACCENT, WRECK_S)
            case e.WreckCleared():
                car.cleared = True
                scene.effects.dust(self._at(car.index))
                return EventAnimation(GLANCE_S)
        return EventAnimation()

    def _step(self, event: e.Moved, car: Vehicle) -> EventAnimation:
        scene = self._scene
        pose, turn = scene.pieces.poses[car.index], (event.facing - car.facing + 3) % 6 - 3
        start, facing = pose.at, car.facing
        car.motion = replace(car.motion, cell=event.cell, facing=event.facing)
        end, sliding = scene.centre(event.cell), event.how in ("skid", "sideslip")
        if sliding:
            scene.effects.skid(start, end)
        elif not turn:
            scene.effects.dust(start)

        def during(share: float) -> None:
            wobble = sliding * WOBBLE_HEXSIDES * share * (1 - share)
            pose.at, pose.facing = start + (end - start) * share, facing + turn * share + wobble

        return EventAnimation(TURN_S if turn else STEP_S if event.driven else SLIDE_S, during)

    def _shot(self, event: e.ShotRoll) -> EventAnimation:
        scene, weapon = self._scene, PARTS.weapons[event.rule]
        start, target = self._at(event.car), self._at(event.target)
        self._scene.resolving, scene.focus = True, event.target
        scene.camera.frame(start, target)
        wide = 0 if event.passed else MISS_HEXES * scene.marks.hex_m * (1 + 1j)
        along = (target - start) / (abs(target - start) or 1)
        scene.effects.shot(weapon, start, target + wide * along, SHOT_S)
        self._sound(
            combat.laser if weapon.sinks else combat.rocket if weapon.rack > 1 else combat.gun
        )
        text = _rolled("Hit" if event.passed else "Miss", event)
        return self._say(
            scene.state.vehicles[event.target], text, GREEN if event.passed else MUTED, ROLL_S
        )

    def _at(self, car: int) -> complex:
        return self._scene.pieces.poses[car].at

    def _say(self, car: Vehicle, text: str, colour: Colour, seconds: float) -> EventAnimation:
        self._scene.effects.say(self._at(car.index), text, colour)
        return EventAnimation(seconds)


def _rolled(verdict: str, check: e.Check) -> str:
    return f"{verdict}: rolled {sum(check.dice)}, needed {check.needs}"
