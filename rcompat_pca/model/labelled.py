"""Vectors and matrices with R's labels. They become pandas objects only on request."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

import numpy as np

from rcompat_pca.model.arrays import AnyArray, Ints

if TYPE_CHECKING:
    import pandas as pd


class LabelArray(Protocol):
    """Many labels, left as they came: a numpy array, a pandas Index or an Arrow array."""

    def __len__(self) -> int: ...
    def take(self, indices: Any, /) -> Any: ...
    def tolist(self) -> Any: ...


Labels: TypeAlias = Sequence[Any] | LabelArray


def label_values(labels: Labels) -> list[Any]:
    return list(labels) if isinstance(labels, Sequence) else list(labels.tolist())


def label_texts(labels: Labels) -> list[str | None]:
    """Labels as text, with None for a missing one."""
    return [label if type(label) is str else _label_text(label) for label in label_values(labels)]


def _label_text(label: object) -> str | None:
    pandas = sys.modules.get("pandas")
    missing = label is None or (pandas is not None and label is pandas.NA) or label != label
    return None if missing else str(label)


def take_labels(labels: Labels, positions: Ints) -> Labels:
    if isinstance(labels, Sequence):
        return [labels[position] for position in positions.tolist()]
    taken: Labels = labels.take(positions)
    return taken


def numbered(prefix: str, count: int) -> tuple[str, ...]:
    """Names such as Comp.1, Comp.2."""
    return tuple(f"{prefix}{number}" for number in range(1, count + 1))


def pandas_index(labels: Labels | None, title: str | None = None) -> pd.Index[Any] | None:
    """A caller's own Index survives, so that results join back to the data. Other labels become text."""
    import pandas as pd

    if labels is None:
        return None
    if isinstance(labels, pd.MultiIndex):
        return labels
    if isinstance(labels, pd.Index):
        return labels.rename(title)
    return pd.Index(label_texts(labels), name=title)


class Vector(NamedTuple):
    values: AnyArray
    names: Labels | None = None

    def to_pandas(self) -> pd.Series[float]:
        import pandas as pd

        return pd.Series(self.values, index=pandas_index(self.names), copy=True)


class Matrix(NamedTuple):
    values: AnyArray
    rows: Labels | None = None
    columns: Labels | None = None
    row_title: str | None = None
    column_title: str | None = None

    def with_values(self, values: AnyArray) -> Matrix:
        return self._replace(values=values)

    def take_rows(self, positions: Ints) -> Matrix:
        rows = None if self.rows is None else take_labels(self.rows, positions)
        return self._replace(values=self.values[positions], rows=rows)

    def first_columns(self, count: int) -> Matrix:
        columns = None if self.columns is None else label_values(self.columns)[:count]
        return self._replace(values=self.values[:, :count], columns=columns)

    def transposed(self) -> Matrix:
        return Matrix(self.values.T, self.columns, self.rows, self.column_title, self.row_title)

    def to_pandas(self, *, copy: bool = True) -> pd.DataFrame:
        import pandas as pd

        index = pandas_index(self.rows, self.row_title)
        columns = pandas_index(self.columns, self.column_title)
        return pd.DataFrame(np.asarray(self.values), index=index, columns=columns, copy=copy)
