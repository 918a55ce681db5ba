"""A few rows that stand for all of them: the first 2p as they are, over a square root of the rest.

They have the same singular values and right vectors as the centred data, and lead LAPACK to the same signs.
"""

from __future__ import annotations

from functools import partial, reduce

import numpy as np

from rcompat_pca.core.blocks import Span, shifted_blocks, spans
from rcompat_pca.core.moments import Moments, weighted_deviations
from rcompat_pca.core.scatter import Point
from rcompat_pca.core.threads import in_threads
from rcompat_pca.model.arrays import Floats
from rcompat_pca.model.source import Source, Table

CHEAP_CELLS = 250_000
SAFE_SQUARES = (1e-280, 1e280)


def is_cheap(moments: Moments) -> bool:
    """Whether the exact route costs next to nothing."""
    return moments.n * moments.p <= CHEAP_CELLS


def least_trusted(moments: Moments) -> float:
    """The smallest relative eigenvalue to take from X'X, which squares the condition number.

    Above 1e-5 it keeps eleven digits. Where a second pass is cheap, we ask for fourteen.
    """
    return 1e-2 if is_cheap(moments) else 1e-5


def is_trustworthy(scatter: Floats, least: float) -> bool:
    """Whether X'X has kept the digits of even the smallest component."""
    squares = scatter.diagonal()
    if not SAFE_SQUARES[0] < squares.min() <= squares.max() < SAFE_SQUARES[1]:
        return False
    try:
        np.linalg.cholesky(scatter - np.diag(least * squares))
    except np.linalg.LinAlgError:
        return False
    return True


def condense_moments(moments: Moments, centre: Point) -> Floats:
    """From the first pass alone: exact where it kept every row, else as good as X'X."""
    leading = moments.leading_about(centre)
    if moments.rest is None:
        return leading
    return np.concatenate([leading, square_root(moments.rest.about(centre))])


def square_root(scatter: Floats) -> Floats:
    """A matrix R with R'R = scatter, which may be singular."""
    try:
        return np.asarray(np.linalg.cholesky(scatter).T, dtype=np.float64)
    except np.linalg.LinAlgError:
        norms = np.sqrt(scatter.diagonal().clip(min=0))
        units = np.where(norms > 0, norms, 1.0)
        values, vectors = np.linalg.eigh(scatter / np.outer(units, units))
        root: Floats = np.sqrt(values.clip(min=0))[:, None] * vectors.T * norms
        return root


def condense_by_qr(source: Source, centre: Point) -> Floats:
    """From a second pass, as accurate as an SVD of the data."""
    return source.reduce(partial(_condense_table, centre), _stack)


def _condense_table(centre: Point, table: Table) -> Floats:
    nothing = np.empty((0, table.numbers.shape[1]))

    @np.errstate(all="ignore")
    def condense_span(span: Span) -> Floats:
        rows = nothing
        for at, block in shifted_blocks(table.numbers, span, centre.shift):
            weights = None if table.weights is None else table.weights[at]
            rows = _stack(rows, weighted_deviations(block, centre.offset, weights))
        return rows

    return reduce(_stack, in_threads(condense_span, spans(table.numbers)), nothing)


def _stack(earlier: Floats, later: Floats) -> Floats:
    rows = np.concatenate([earlier, later])
    p = rows.shape[1]
    if len(rows) <= 3 * p:
        return rows
    return np.concatenate([rows[: 2 * p], np.linalg.qr(rows[2 * p :], mode="r")])
