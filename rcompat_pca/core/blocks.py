"""Cutting rows into spans for threads, and spans into shifted blocks that stay in cache."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from rcompat_pca.core.threads import TUNING
from rcompat_pca.model.arrays import Floats
from rcompat_pca.model.numbers import Numbers

BLOCKS_IN_SPAN = 16
NARROW = 64


class Span(NamedTuple):
    """The rows that one thread takes at a time."""

    start: int
    stop: int
    block_rows: int


def spans(numbers: Numbers, start: int = 0) -> list[Span]:
    """Spans depend on the shape alone, so the number of threads changes no bit of a result."""
    n, p = numbers.shape
    block_rows = max(TUNING.get().block_cells // max(p, 1), 2 * p, 1)
    span_rows = max(TUNING.get().block_cells // max(p, 1) * BLOCKS_IN_SPAN, 4 * block_rows)
    return [Span(first, min(first + span_rows, n), block_rows) for first in range(start, n, span_rows)]


def shifted_blocks(numbers: Numbers, span: Span, shift: Floats) -> Iterator[tuple[slice, Floats]]:
    """Each block's rows minus `shift`, in float64. The blocks share one buffer, which may be written to."""
    p, most_rows = numbers.shape[1], min(span.block_rows, span.stop - span.start)
    first, *others = numbers.parts
    order: Literal["C", "F"] = "C" if not others and abs(first.strides[1]) <= abs(first.strides[0]) else "F"
    buffer = np.empty(most_rows * p)
    shifts = shift[None]
    if p < NARROW and most_rows < span.stop - span.start:
        # Written out, the shift lets numpy run one long loop rather than a short one for each row.
        shifts = np.array(np.broadcast_to(shift, (most_rows, p)), order=order)
    by_column = [part.T for part in numbers.parts]
    for start in range(span.start, span.stop, span.block_rows):
        rows = slice(start, min(start + span.block_rows, span.stop))
        count = rows.stop - start
        block = buffer[: count * p].reshape((count, p), order=order)
        values = np.concatenate([part[:, rows] for part in by_column], out=block.T).T if others else first[rows]
        yield rows, np.subtract(values, shifts[:count], out=block)
