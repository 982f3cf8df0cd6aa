"""What stands for each thing to use, in a square of `SIDE`."""

from rules.combat.counters import Counter
from rules.combat.usables import DROPPED, JET, PLANT, PODS, ROUNDS
from sprites.drops import art
from sprites.effects.boosts import BLUE_FIRE, FIRE, flame
from sprites.palette import AMBER, CYAN, RED, TEXT
from sprites.vector import box, path, placed

SIDE = art.PUFF_CM
_BOLT = "M30 -130L-80 20H-10L-30 130L80 -30H10Z"
_ROUND = "M-26 110V-30Q-26 -90 0 -120Q26 -90 26 -30V110Z"


def emblem(kind: str, name: str) -> str:
    if kind == DROPPED:
        return art.emblem(Counter.named(name))
    if kind == PLANT or name == "capacitors":
        return path(_BOLT, AMBER if kind == PLANT else CYAN)
    if kind == ROUNDS:
        ink = TEXT if name == "standard" else AMBER
        return "".join(placed(path(_ROUND, ink), x) for x in (-76, 0, 76))
    if kind == PODS:
        pod = box(-40, -70, 80, 170, art.STEEL, 16) + path("M-30 -74L0 -125L30 -74Z", RED)
        return placed(pod, -64, 0, -16) + placed(pod, 64, 0, 16)
    tongues = flame(BLUE_FIRE if name == "nitrous-oxide" else FIRE)
    rocket = placed(f'<g transform="scale(1.9 4.4)">{tongues}</g>', -50)
    rocket += box(36, -46, 100, 92, art.STEEL, 26)
    return placed(rocket, degrees=-90 if kind == JET else 180 * (name == "braking-booster"))
