"""Cutting rows into spans for threads, and spans into shifted blocks that stay in cache."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from rcompat_pca.core.threads import TUNING
from rcompat_pca.model.arrays import Floats
from rcompat_pca.model.numbers import Numbers

BLOCKS_IN_SPAN = 16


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
    p = numbers.shape[1]
    first = numbers.parts[0]
    by_rows = len(numbers.parts) == 1 and abs(first.strides[1]) <= abs(first.strides[0])
    order: Literal["C", "F"] = "C" if by_rows else "F"
    buffer = np.empty(min(span.block_rows, span.stop - span.start) * p)
    for start in range(span.start, span.stop, span.block_rows):
        rows = slice(start, min(start + span.block_rows, span.stop))
        block = buffer[: (rows.stop - start) * p].reshape((rows.stop - start, p), order=order)
        for part, columns in zip(numbers.parts, numbers.spans, strict=True):
            np.subtract(part[rows], shift[columns], out=block[:, columns])
        yield rows, block
