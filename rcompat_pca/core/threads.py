"""Running spans of rows on threads, with BLAS held to one thread in each."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, NamedTuple, TypeVar

from rcompat_pca.model.errors import whole_number

Item = TypeVar("Item")
Result = TypeVar("Result")


class Tuning(NamedTuple):
    threads: int | None = None
    block_cells: int = 1 << 15  # 256 kB of doubles stays in a core's L2 cache


TUNING: ContextVar[Tuning] = ContextVar("tuning", default=Tuning())  # noqa: B039 - immutable


@contextmanager
def tuning(*, threads: int | None = None, block_cells: int | None = None) -> Iterator[None]:
    """Set the number of threads and the size of a block. By default there are as many threads as BLAS has."""
    now = TUNING.get()
    token = TUNING.set(
        Tuning(
            now.threads if threads is None else whole_number("threads", threads, 1),
            now.block_cells if block_cells is None else whole_number("block_cells", block_cells, 1),
        )
    )
    try:
        yield
    finally:
        TUNING.reset(token)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


class _SerialBlas:
    """BLAS's thread limit is one for the process: the first call in lowers it, the last one out restores it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holders = 0
        self._allowed = 1
        self._limiter: Any = None

    def __enter__(self) -> int:
        """The number of threads that the caller had allowed."""
        with self._lock:
            if not self._holders:
                counts = [library.num_threads for library in _blas().lib_controllers]
                self._allowed = min([usable_cores(), *counts])
                self._limiter = _blas().limit(limits=1)
            self._holders += 1
            return self._allowed

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._holders -= 1
            if not self._holders:
                self._limiter.restore_original_limits()


serial_blas = _SerialBlas()


def in_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`work` on each item, with the results in the items' order."""
    if len(items) <= 1:
        return [work(item) for item in items]
    from concurrent.futures import ThreadPoolExecutor

    with serial_blas as allowed, ThreadPoolExecutor(TUNING.get().threads or allowed) as pool:
        return list(pool.map(work, items))
