"""The paint shop's colours."""

import re

COLOURS = {
    "#e0201b": "Racing red",
    "#8c1228": "Claret",
    "#ff7a1a": "Papaya",
    "#ffc61a": "Yellow",
    "#c9a24b": "Gold",
    "#9be22d": "Lime",
    "#1fb45a": "Green",
    "#0b5236": "Forest",
    "#10b8b0": "Teal",
    "#8fd3f4": "Sky",
    "#2a6fdb": "Blue",
    "#16286e": "Navy",
    "#7b3fe4": "Violet",
    "#e0309b": "Magenta",
    "#ffa8c8": "Pink",
    "#7a4a28": "Bronze",
    "#f7f7f2": "White",
    "#d8dce2": "Silver",
    "#6b7480": "Gunmetal",
    "#22262e": "Black",
}
CODE_LENGTH = len("#ff8000")


def code_fault(typed: str) -> str:
    fits = re.fullmatch("#?[0-9a-fA-F]{6}", typed)
    return "" if fits else "A colour is six digits from 0 to 9 and A to F, such as #ff8000."
