"""Running spans of rows on threads, with BLAS held to one thread in each."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from rcompat_pca.model.errors import whole_number

Item = TypeVar("Item")
Result = TypeVar("Result")


class Tuning(NamedTuple):
    threads: int | None = None
    block_cells: int = 1 << 17  # 1 MB stays in cache; with less, threads spend their time waiting for the GIL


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
    """Holds BLAS to one thread. Once woken, its own threads spin for a tenth of a second and slow ours.

    With pthreads the limit is one for the process, so the first call in lowers it and the last one out restores it.
    """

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
                self._limiter = _blas().select(threading_layer="pthreads").limit(limits=1)
            self._holders += 1
            return self._allowed

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._holders -= 1
            if not self._holders:
                self._limiter.restore_original_limits()


serial_blas = _SerialBlas()


def _prepare_thread() -> None:
    """Both settings are the thread's own, and end with it."""
    _blas().limit(limits=1)  # MKL and OpenMP keep a limit for each thread
    np.setbufsize(256)  # numpy would copy any loop shorter than its buffer


def in_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`work` on each item, with the results in the items' order."""
    if len(items) <= 1:
        return [work(item) for item in items]
    from concurrent.futures import ThreadPoolExecutor

    with serial_blas as allowed, ThreadPoolExecutor(TUNING.get().threads or allowed, "", _prepare_thread) as pool:
        return list(pool.map(work, items))
