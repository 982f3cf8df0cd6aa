"""Everything that a person can do to a race. Each command is sent for one seat."""

from msgspec import Struct

from ai.levels import Level
from physics.controls import Controls
from race.orders.order import Order
from rules.pits import Service


class Command(Struct, frozen=True):
    pass


class Drive(Command, frozen=True):
    """The seat's controls for the next tick."""

    controls: Controls
    braking_help: bool = False
    slowed: bool = False
    """The game is running below full speed, so this lap sets no record."""


class CallPit(Command, frozen=True):
    """Come in when the car next can. With no `service`, the crew chooses the work."""

    service: Service | None = None
    self_drive: bool = False


class CancelPit(Command, frozen=True):
    pass


class TakeWheel(Command, frozen=True):
    """Drive one's own car again or, as a guest, one of the AI's."""


class HandOver(Command, frozen=True):
    """Let the AI drive, by choice."""


class StandIn(Command, frozen=True):
    """The AI drives for someone who cannot, as when a pad is unplugged. Every format allows it."""


class Rewind(Command, frozen=True):
    pass


class Restart(Command, frozen=True):
    """Go back to the start, perhaps with the AI at another level."""

    level: Level | None = None


class StopClock(Command, frozen=True):
    """Race on by orders, a second at a time."""


class WriteOrder(Command, frozen=True):
    order: Order


class SealOrder(Command, frozen=True):
    """The order that is due is final. After the last one, the cars move."""


class RunClock(Command, frozen=True):
    """Go back to real time. The AI stands in for the people beyond the number of `wheels`."""

    wheels: int = 1
