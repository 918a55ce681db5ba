"""How the command line came by its data, as R and Python code."""

from __future__ import annotations

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rcompat_pca.model.choose import RPositions
from rcompat_pca.model.labelled import label_texts
from rcompat_pca.model.source import Source, Table
from rcompat_pca.reporting.source_code import in_python, in_r, wrapped

_CLEAN_COPY = "clean-copy-for-r.csv"


class Origin(NamedTuple):
    """`r` and `python` are lines that leave `columns` in x. There are none where the data cannot be read again."""

    file: str | None = None
    omits_rows: bool = False
    columns: Sequence[str] = ()
    r: Sequence[str] = ()
    python: Sequence[str] = ()


def origin_of(file: str, options: Mapping[str, Any], source: Source, omits_rows: bool) -> Origin:
    """`source` is what reading the file with these options gave."""
    names = list(source.header.names or ())
    if not names or len(set(names)) < len(names):
        return Origin(file, omits_rows)
    arguments = [
        in_python(file),
        *(f"{name}={in_python(value)}" for name, value in {**options, "columns": names}.items()),
    ]
    python = [wrapped("x = r.read_table(", arguments, ")")]
    if any(isinstance(value, RPositions) for value in options.values()):
        python.insert(0, f"from {RPositions.__module__} import RPositions")
    first = next(source.blocks())
    lines = _read_csv(file, source) if isinstance(source, Table) and file.lower().endswith(".csv") else None
    return Origin(file, omits_rows, names, lines or _read_clean_copy(first.rows is not None), python)


def _read_clean_copy(has_row_names: bool) -> list[str]:
    return [
        "# read.csv may not see the same table in this file. Read x with the Python code below, then save it:",
        f'#   x.to_csv("{_CLEAN_COPY}", index={has_row_names}, na_rep="NA")',
        _read_csv_call(_CLEAN_COPY, 1 if has_row_names else None),
    ]


def _read_csv_call(file: str, labels: int | None) -> str:
    row_names = [] if labels is None else [f"row.names = {labels}"]
    return wrapped("x <- read.csv(", [in_r(file), *row_names, "check.names = FALSE", 'encoding = "UTF-8"'], ")")


def _read_csv(file: str, table: Table) -> list[str] | None:
    """None unless the file, taken as plain CSV with nothing guessed, holds this very table."""
    names = list(table.header.names or ())
    try:
        with Path(file).expanduser().open(encoding="utf-8", newline="") as text:
            columns = list(zip(*filter(None, csv.reader(text)), strict=True))
        header, cells = [column[0] for column in columns], [list(column[1:]) for column in columns]
        if not all(_holds(cells[header.index(name)], table.take_columns([at])) for at, name in enumerate(names)):
            return None
        labels = None if table.rows is None else cells.index(label_texts(table.rows)) + 1
    except (ValueError, OSError, csv.Error):
        return None
    is_whole = [name for number, name in enumerate(header, 1) if number != labels] == names
    return [_read_csv_call(file, labels), *([] if is_whole else [f"x <- x[{in_r(names)}]"])]


def _holds(cells: list[str], column: Table) -> bool:
    if column.texts:
        return [None if cell == "NA" else cell for cell in cells] == label_texts(column.texts[0].values)
    numbers = [np.nan if cell in ("", "NA") else float(cell.encode("ascii")) for cell in cells]
    return np.array_equal(numbers, column.numbers.to_array()[:, 0], equal_nan=True)
