"""Results that are kept for as long as the course or route that they are about, and no longer."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, cast

_Work = TypeVar("_Work", bound=Callable[..., Any])


def remembered(most: int = 1) -> Callable[[_Work], _Work]:
    """An `lru_cache` that lives in the first argument. A plain one would keep every map alive."""

    def decorate(work: _Work) -> _Work:
        name = f"{work.__module__}.{work.__qualname__}"

        @wraps(work, updated=())
        def recall(subject: object, /, *others: Any, **named: Any) -> Any:
            caches = vars(subject)
            if name not in caches:
                caches[name] = lru_cache(most)(partial(work, subject))
            return caches[name](*others, **named)

        return cast(_Work, recall)

    return decorate
