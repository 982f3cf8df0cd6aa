"""What the driver is told: brief news, standing notices and the start lights."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from race.frames.frame import START_LIGHTS, Flag, Frame, Notice, Out
from rules.events import (
    BogRoll,
    Charge,
    ControlRoll,
    Crash,
    Event,
    Finish,
    Lap,
    Penalty,
    PitExit,
    PitStop,
    RainChange,
    Ram,
    Retirement,
    Roll,
    RunOver,
    SafetyCar,
    Spare,
    WeaponsFree,
    Wrecked,
)
from rules.weather import Rain
from sprites import vector, wording
from sprites.hud.pen import Pen
from sprites.hud.signs import BLUE, SIGN_SIZE, YELLOW, Sign, sign_shapes
from sprites.hud.timing import RECORD_COLOURS
from sprites.palette import ACCENT, AMBER, CYAN, GREEN, NIGHT, RED, SLATE, TEXT, WHITE, Colour, mix
from sprites.wording import OUTS, lap_time, ordinal

BANNER_SIZE = (380, 68)
WIDE_BANNER_SIZE = (640, 68)
FLAG_SIZE = (250, 50)
SIGN_ROOM = 52
LONG_DETAIL = 46
"""A detail of more characters than this makes the banner wide."""
LIGHTS_SIZE = (300, 68)
LIGHT_PITCH = 56
NEWS_S = 2.6
GREEN_S = 0.8


@dataclass(frozen=True)
class Message:
    title: str
    detail: str
    colour: Colour
    sign: Sign | None = None

    @property
    def size(self) -> tuple[int, int]:
        long = len(self.detail) > LONG_DETAIL - 8 * bool(self.sign)
        return WIDE_BANNER_SIZE if long else BANNER_SIZE


@dataclass(frozen=True)
class SmallMessage(Message):
    """A message for what stays up long, as a flag does, or matters little."""

    @property
    def size(self) -> tuple[int, int]:
        return FLAG_SIZE


FLAGS = {
    Flag.YELLOW: SmallMessage("YELLOW FLAG", "Danger ahead: no passing", YELLOW, Sign.YELLOW_FLAG),
    Flag.BLUE: SmallMessage("BLUE FLAG", "Let the faster car by", BLUE, Sign.BLUE_FLAG),
    Flag.SAFETY_CAR: SmallMessage("SAFETY CAR", "No passing", AMBER, Sign.SAFETY_CAR),
}


SPARE_JOINS = Message("SPARE CAR", "Nothing can touch you yet", CYAN)


def out_message(
    frame: Frame, car: int, retirement: Retirement | None, names: Sequence[str]
) -> Message:
    """The frame alone gives a reason. The event gives a better one, and says who did it."""
    out = Out(frame.out[car])
    title = "WRECKED" if out in (Out.WRITTEN_OFF, Out.EXPLODED) else "OUT OF THE RACE"
    if frame.awaits_spare(car):
        title = f"SPARE CAR IN {max(math.ceil(frame.spare_due_s[car] - frame.time_s), 1)}"
    reason = retirement.reason.capitalised if retirement else OUTS[out]
    if retirement and retirement.by is not None and retirement.by != car:
        reason = f"Knocked out by {names[retirement.by]}: {retirement.reason}"
    return Message(title, reason, RED)


def notice_message(notice: Notice, recover_key: str | None) -> Message | None:
    """With no key, as when watching, there is no prompt."""
    prompt = f"Press {recover_key} to get back on the road" if recover_key else ""
    back = f"Go back, or press {recover_key}" if recover_key else ""
    return {
        Notice.WRONG_WAY: Message("WRONG WAY", prompt, RED),
        Notice.SHORT_CUT: Message("SHORT CUT", back, RED),
        Notice.STUCK: Message("STUCK", prompt, AMBER),
        Notice.OVERTURNED: Message("OVERTURNED", prompt, RED),
        Notice.EARLY_THROTTLE: Message("LIFT OFF", "Go when the red lights go out", AMBER),
        Notice.GIVE_BACK: Message("GIVE THE PLACE BACK", "Slow down, and let them by", AMBER),
        Notice.PASSED_SAFETY_CAR: Message("LET THE SAFETY CAR BY", "Slow down now", RED),
        Notice.REJOINING: Message("REJOINING", "", CYAN),
    }.get(notice)


def lap_message(lap: Lap, laps: int, *, personal_best: bool) -> Message | None:
    record = "Fastest lap" if lap.best == "race" else "Best lap" if lap.best else "Last lap"
    record = "Personal best" if personal_best else record
    if lap.lap == laps - 1:
        return Message("FINAL LAP", f"{record}  {lap_time(lap.seconds)}", TEXT)
    if personal_best or (lap.best and lap.lap > 1):
        colour = ACCENT if personal_best else RECORD_COLOURS[lap.best]
        return Message(record.upper(), lap_time(lap.seconds), colour)
    return None


def news_of(event: Event, names: Sequence[str]) -> tuple[int, Message] | None:
    """The car that an event concerns, and what its driver is told."""
    match event:
        case Finish(place=1):
            return event.car, Message("WINNER", "", ACCENT)
        case Finish():
            return event.car, Message(f"FINISHED {ordinal(event.place)}", "", ACCENT)
        case Crash():
            return event.car, Message(event.result.upper(), f"Crash table: {_thrown(event)}", RED)
        case ControlRoll(result="kept", needs=int(needs)) if "hazard" not in event.modifiers:
            return event.car, Message("HELD IT", f"Needed {needs}, rolled {sum(event.dice)}", GREEN)
        case WeaponsFree():
            return event.car, Message("WEAPONS FREE", "", CYAN)
        case Retirement(by=int(by)) if by != event.car:
            fate = "needs a spare car" if isinstance(event, Wrecked) else "is out of the race"
            return by, Message("KNOCKOUT", f"{names[event.car]} {fate}", CYAN)
        case Spare():
            return event.car, SPARE_JOINS
        case RunOver(result="hit") if event.by != event.car:
            caught = f"{wording.counter_name(event.rule).upper()}: HIT"
            return event.by, SmallMessage(caught, names[event.car], CYAN)
        case Charge():
            return event.target, Message("RAM BEHIND", "Swerve", RED)
        case Ram():
            return event.car, Message(
                "RAM: HIT", f"{names[event.other]} takes {event.points}", CYAN
            )
        case BogRoll(result="bogged"):
            detail = f"Needed {event.needs}, {_thrown(event)}"
            return event.car, Message("BOGGED DOWN", detail, AMBER)
        case Penalty():
            title = f"PENALTY {wording.punishment(event)}"
            return event.car, Message(title, event.offence.capitalised, RED, Sign.PENALTY)
        case PitStop():
            return event.car, Message("PIT STOP", event.result.capitalised, ACCENT)
        case PitExit():
            return event.car, Message("LIMITER OFF", f"{event.seconds:.1f} s in the lane", GREEN)
    return None


def announcement(event: Event) -> Message | None:
    match event:
        case SafetyCar(phase="in"):
            return Message("GREEN FLAG", wording.SAFETY_CAR_NEWS["in"], GREEN, Sign.GREEN_FLAG)
        case SafetyCar():
            detail = wording.SAFETY_CAR_NEWS[event.phase]
            return Message("SAFETY CAR", detail, AMBER, Sign.SAFETY_CAR)
        case RainChange(rain=Rain.NONE):
            return Message("THE RAIN HAS STOPPED", "The track will dry", TEXT)
        case RainChange():
            return Message(wording.RAINS[Rain(event.rain)].upper(), "", BLUE, Sign.RAIN)
    return None


def _thrown(roll: Roll) -> str:
    modifier = sum(roll.modifiers.values())
    change = f" {'+' if modifier > 0 else '-'} {abs(modifier)}" if modifier else ""
    return f"rolled {sum(roll.dice)}{change}"


def draw_banner(pen: Pen, message: Message) -> None:
    """A wide one that has been given less than its size has its detail on two lines."""
    width, height = pen.area.width / pen.scale, message.size[1]
    pen.backing()
    for left in (10, width - 14):
        pen.box(left, 12, (4, height - 24), message.colour, 2)
    if sign := message.sign:
        pen.art(sign, partial(sign_shapes, sign), 44, height / 2, SIGN_SIZE)
    taken, large = SIGN_ROOM * bool(sign), height / BANNER_SIZE[1]
    centre, room = (width + taken) / 2, width - 44 - taken
    if message.detail and width < message.size[0] - 1:
        first, *rest = pen.canvas.wrap(message.detail, 13, room - 12, bold=True)
        pen.text(message.title, centre, 16, 21, message.colour, "center", room)
        for line, y in ((first, 39), (" ".join(rest), 56)):
            pen.text(line, centre, y, 13, TEXT, "center", room)
        return
    middle = 24 * large if message.detail else height / 2
    pen.text(message.title, centre, middle, 27 * large, message.colour, "center", room)
    pen.text(message.detail, centre, 52 * large, max(15 * large, 13), TEXT, "center", room)


def draw_lights(pen: Pen, lit: int, *, go: bool) -> None:
    pen.backing()
    for light in range(START_LIGHTS):
        colour = GREEN if go else RED if light < lit else None
        x = LIGHTS_SIZE[0] / 2 + (light - START_LIGHTS // 2) * LIGHT_PITCH
        pen.art(("light", colour), partial(_lamp, colour), x, LIGHTS_SIZE[1] / 2, (56, 56))


def _lamp(colour: Colour | None) -> str:
    if colour is None:
        return vector.disc(0, 0, 22, SLATE) + vector.disc(0, 0, 19, mix(NIGHT, RED, 0.1))
    halo = "".join(vector.faded(vector.disc(0, 0, radius, colour), 0.16) for radius in (27, 24))
    lamp = halo + vector.disc(0, 0, 21, colour)
    shine = vector.disc(0, 0, 13, mix(colour, WHITE, 0.2))
    if colour == GREEN:
        return lamp + vector.line("M-10 6L0 -6L10 6", NIGHT, 6)
    return lamp + shine + vector.disc(-7, -8, 4, mix(colour, WHITE, 0.7))
