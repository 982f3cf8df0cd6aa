"""Slow work, such as the AI's turn, kept off the thread that draws."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


def in_background(work: Callable[[], T]) -> Future[T]:
    pool = ThreadPoolExecutor(1, "background")
    try:
        return pool.submit(work)
    finally:
        pool.shutdown(wait=False)
