"""The mean and the sums of squares and products of some rows, computed without cancellation."""

from __future__ import annotations

from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from rcompat_pca.core.blocks import Span, shifted_blocks, spans
from rcompat_pca.core.memory import require_square_memory
from rcompat_pca.core.threads import in_threads
from rcompat_pca.model.arrays import Floats
from rcompat_pca.model.numbers import Numbers

SAMPLED_ROWS = 9
# A shift further from the mean than this many variances would cost more than two digits.
WORST_SHIFT = 64.0


class Point(NamedTuple):
    """A point held as a sum, so that a mean near 1e8 keeps its last digits."""

    shift: Floats
    offset: Floats

    @property
    def value(self) -> Floats:
        return self.shift + self.offset

    def minus(self, other: Point) -> Floats:
        return (self.shift - other.shift) + (self.offset - other.offset)


class Scatter(NamedTuple):
    """`matrix` sums the weighted products of deviations from `mean`."""

    n: int
    weight: float
    mean: Point
    matrix: Floats

    @classmethod
    def of(cls, numbers: Numbers, weights: Floats | None, start: int = 0) -> Scatter:
        """Of the rows from `start` on, of which there is at least one."""
        require_square_memory(numbers.shape[1])
        return reduce(cls.merge, in_threads(partial(_of_span, numbers, weights), spans(numbers, start)))

    @np.errstate(all="ignore")
    def merge(self, later: Scatter) -> Scatter:
        weight = self.weight + later.weight
        share = later.weight / weight if weight else 0.0
        gap = later.mean.minus(self.mean)
        matrix = np.outer(gap * (self.weight * share), gap)
        matrix += self.matrix
        matrix += later.matrix
        return Scatter(self.n + later.n, weight, Point(self.mean.shift, self.mean.offset + gap * share), matrix)

    def about(self, centre: Point) -> Floats:
        gap = self.mean.minus(centre)
        return self.matrix + np.outer(gap * self.weight, gap)


@np.errstate(all="ignore")  # missing and huge values surface in the result
def _of_span(numbers: Numbers, weights: Floats | None, span: Span) -> Scatter:
    # A median is a value of the column, so a constant column gives exact zeros.
    step = max((span.stop - span.start) // SAMPLED_ROWS, 1)
    sample = numbers.take_rows(slice(span.start, span.stop, step)).to_array()
    scatter = _shifted_by(numbers, weights, span, np.sort(sample, axis=0)[len(sample) // 2])
    if (scatter.weight * scatter.mean.offset**2 > WORST_SHIFT * scatter.matrix.diagonal()).any():
        return _shifted_by(numbers, weights, span, scatter.mean.value)
    return scatter


def _shifted_by(numbers: Numbers, weights: Floats | None, span: Span, shift: Floats) -> Scatter:
    p, n = numbers.shape[1], span.stop - span.start
    sums, products = np.zeros(p), np.zeros((p, p))
    ones = np.ones(min(span.block_rows, n))
    for rows, block in shifted_blocks(numbers, span, shift):
        roots = ones[: len(block)]
        if weights is not None:
            roots = np.sqrt(weights[rows])
            block *= roots[:, None]
        sums += np.dot(roots, block)
        products += np.dot(block.T, block)
    weight = float(n if weights is None else weights[span.start : span.stop].sum())
    offset = sums / weight if weight else sums
    products -= np.outer(sums, offset)
    return Scatter(n, weight, Point(shift, offset), products)
