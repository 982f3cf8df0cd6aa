"""Each animal's colours."""

from sprites.palette import Colour

BULL: Colour = (244, 124, 32)
MUSTANG: Colour = (208, 150, 84)
MANE: Colour = (72, 44, 36)
TROLL: Colour = (172, 214, 140)
TROLL_HAIR: Colour = (214, 70, 60)
PLUMES: Colour = (84, 70, 112)
OSTRICH: Colour = (248, 184, 190)
BEAK: Colour = (255, 186, 60)
BOW: Colour = (236, 60, 120)
HOG: Colour = (236, 152, 140)
BRISTLES: Colour = (128, 78, 66)
WOLF: Colour = (148, 158, 176)
GOAT: Colour = (240, 236, 226)
HORN: Colour = (172, 134, 92)
PLAIN: Colour = (96, 196, 200)
GAS: Colour = (176, 214, 70)
STONE: Colour = (150, 148, 146)
GOLD: Colour = (255, 208, 60)

COLOURS: dict[str, Colour] = {
    "bull": (44, 84, 196),
    "mustang": (28, 168, 176),
    "troll": (146, 84, 204),
    "ostrich": (236, 60, 120),
    "hog": (240, 196, 40),
    "wolf": (30, 150, 84),
    "goat": (220, 64, 52),
    "plain": (250, 130, 60),
}
"""The racing colour of each look: its saddle cloth, and behind its portrait."""
