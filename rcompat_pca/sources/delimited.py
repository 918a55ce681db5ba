"""Clean CSV files."""

from __future__ import annotations

from dataclasses import replace

import pandas as pd

from rcompat_pca.model.errors import InputError
from rcompat_pca.model.source import Table
from rcompat_pca.sources.frames import table_of_frame


def read_delimited(path: str) -> Table:
    try:
        frame = pd.read_csv(path, float_precision="round_trip")
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {error}") from error
    first = frame.iloc[:, 0]
    if first.dtype.kind not in "biuf" and first.is_unique:
        frame = frame.set_index(frame.columns[0])
    table = table_of_frame(frame)
    return replace(table, header=table.header._replace(file=path))
