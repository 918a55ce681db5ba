"""The numeric columns of a table, left in the caller's memory."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from rcompat_pca.model.arrays import AnyArray, Floats, Ints


class Numbers:
    """Two-dimensional arrays side by side: one for a matrix, or one for each column of a frame.

    Parts have any real dtype and memory order, and are never written to. NaN is a missing value.
    """

    __slots__ = ("parts", "shape", "spans")

    def __init__(self, parts: Sequence[AnyArray]) -> None:
        edges = [0, *accumulate(part.shape[1] for part in parts)]
        self.parts = tuple(parts)
        self.spans = tuple(slice(start, stop) for start, stop in pairwise(edges))
        self.shape: tuple[int, int] = (len(parts[0]), edges[-1])

    @classmethod
    def of_columns(cls, columns: Sequence[AnyArray], n_rows: int) -> Numbers:
        return cls([column[:, None] for column in columns] or [np.empty((n_rows, 0))])

    @classmethod
    def stacked(cls, blocks: Sequence[Numbers]) -> Numbers:
        """Blocks one under another. Where they are cut alike, each part keeps its dtype."""
        if any(block.spans != blocks[0].spans for block in blocks):
            return cls([np.concatenate([block.to_array() for block in blocks])])
        return cls([np.concatenate(parts) for parts in zip(*(block.parts for block in blocks), strict=True)])

    def columns(self) -> list[AnyArray]:
        return [column for part in self.parts for column in part.T]

    def take_rows(self, rows: slice | Ints) -> Numbers:
        return Numbers([part[rows] for part in self.parts])

    def take_columns(self, columns: Sequence[int]) -> Numbers:
        """The chosen columns, as views."""
        if list(columns) == list(range(self.shape[1])):
            return self
        if len(self.parts) == 1 and len(columns) and np.array_equal(np.diff(columns), np.ones(len(columns) - 1)):
            return Numbers([self.parts[0][:, columns[0] : columns[-1] + 1]])
        every = self.columns()
        return Numbers.of_columns([every[column] for column in columns], self.shape[0])

    def to_array(self) -> Floats:
        """One float64 matrix. It may be the caller's own: copy it before writing."""
        if len(self.parts) == 1:
            return np.asarray(self.parts[0], dtype=np.float64)
        joined: Floats = np.concatenate([part.T for part in self.parts], dtype=np.float64)
        return joined.T
