"""How a map is named when it is raced the other way round: `meadow:reverse`.

The ending goes on a name or a path alike. A map's file ends in its type, such as `.tmx`, so a
colon within a path is never taken for it.
"""

REVERSE = ":reverse"


def split_direction(map_: str) -> tuple[str, bool]:
    """The map's own name or path, and whether it is to be raced in reverse."""
    if map_.lower().endswith(REVERSE):
        return map_[: -len(REVERSE)], True
    return map_, False


def with_direction(map_: str, reverse: bool) -> str:
    """A name that already says "reverse" stays so."""
    own, reverse_already = split_direction(map_)
    return own + REVERSE * (reverse or reverse_already)


def titled(title: str, reverse: bool) -> str:
    return f"{title} (reverse)" if reverse else title
