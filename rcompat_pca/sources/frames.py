"""pandas DataFrames."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from rcompat_pca.model.numbers import Numbers
from rcompat_pca.model.source import Header, Table, TextColumn


def index_labels(index: pd.Index[Any]) -> pd.Index[Any] | None:
    """A default RangeIndex means no names."""
    return None if isinstance(index, pd.RangeIndex) and index.start == 0 and index.step == 1 else index


def table_of_frame(frame: pd.DataFrame) -> Table:
    names = None if index_labels(frame.columns) is None else tuple(map(str, frame.columns.tolist()))
    columns = [column for _, column in frame.items()]
    numeric = tuple(column.dtype.kind in "biuf" for column in columns)
    numbers = [
        column.to_numpy() if isinstance(column.dtype, np.dtype) else column.to_numpy(np.float64, na_value=np.nan)
        for column in columns
        if column.dtype.kind in "biuf"
    ]
    texts = {at: _text_column(column) for at, column in enumerate(columns) if not numeric[at]}
    return Table(
        Header(names, numeric),
        Numbers.of_columns(numbers, len(frame)),
        range(len(frame)),
        index_labels(frame.index),
        texts,
    )


def _text_column(column: pd.Series[Any]) -> TextColumn:
    levels = tuple(map(str, column.dtype.categories)) if isinstance(column.dtype, pd.CategoricalDtype) else None
    return TextColumn(pd.Index(column), levels)
