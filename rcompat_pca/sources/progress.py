"""A progress bar for long reads, on a terminal only."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

DELAY = 1.0  # seconds of work before a bar appears


@contextmanager
def progress(name: str, total: int, unit: str) -> Iterator[Callable[[int], object]]:
    """Gives the function to call with each further amount done."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield int
        return
    from tqdm import tqdm

    with tqdm(desc=name, total=total, unit=unit, unit_scale=True, delay=DELAY, leave=False) as bar:
        yield bar.update
