"""The numbers of one fit as a paste shows them, for use as the reference of a comparison."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple

from rcompat_pca.model.arrays import Floats
from rcompat_pca.model.labelled import Matrix

Quantity = Literal["sdev", "variances", "proportions", "cumulative", "loadings", "coordinates", "scores"]


class PrintedTable(NamedTuple):
    """The true value of each cell lies within `margins` of it. A blank loading is 0, with the cutoff as margin.

    There is a column for each component shown; `components` numbers them from 1. Quantities with one value for
    each component have one row. Proportions are fractions. "coordinates" are FactoMineR's, of the variables.
    """

    matrix: Matrix
    margins: Floats
    components: tuple[int, ...]


class PrintedFit(NamedTuple):
    """`dialect`, `scaled` and `n` are None where the text does not show them."""

    tables: Mapping[Quantity, PrintedTable]
    dialect: str | None = None
    scaled: bool | None = None
    n: int | None = None
