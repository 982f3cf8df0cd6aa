"""Slow thought, kept off the thread that draws."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


def ponder(think: Callable[[], T]) -> Future[T]:
    pool = ThreadPoolExecutor(1, "thinking")
    try:
        return pool.submit(think)
    finally:
        pool.shutdown(wait=False)
