"""Finding the columns and rows that a caller names."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from rcompat_pca.model.errors import InputError, suggestion
from rcompat_pca.model.labelled import label_texts, label_values
from rcompat_pca.model.source import Header, Table


class RPositions(NamedTuple):
    """Positions as R counts them: from 1, and negative to leave out."""

    numbers: tuple[int, ...]

    def resolve(self, count: int, kind: str) -> list[int]:
        for number in self.numbers:
            if not 1 <= abs(number) <= count:
                raise InputError(f"there is no {kind} {abs(number)}: positions run from 1 to {count}")
        left_out = {-number - 1 for number in self.numbers if number < 0}
        if not left_out:
            return [number - 1 for number in self.numbers]
        if max(self.numbers) > 0:
            raise InputError(f"can't mix positive and negative subscripts: give the {kind}s to keep or to drop")
        return [position for position in range(count) if position not in left_out]


def find_columns(header: Header, wanted: Any) -> list[int]:
    """Positions of columns given by name. Columns with no names are labelled 0, 1, ..., as pandas does."""
    if isinstance(wanted, RPositions):
        return wanted.resolve(header.width, "column")
    return _find(_as_list(wanted), range(header.width) if header.names is None else header.names, "column")


def find_rows(table: Table, wanted: Any) -> list[int]:
    """Positions of rows given by label, or by one flag for each row."""
    if isinstance(wanted, RPositions):
        return wanted.resolve(len(table), "row")
    labels = _as_list(wanted)
    if labels and all(isinstance(label, bool | np.bool_) for label in labels):
        if len(labels) != len(table):
            raise InputError(f"{len(labels)} flags were given for {len(table)} rows: give one for each row")
        return [row for row, flag in enumerate(labels) if flag]
    if table.rows is not None:
        return _find(labels, label_values(table.rows), "row")
    # Without row names, 0 is pandas' label of the first row and "1" is R's.
    as_r_names = all(isinstance(label, str) for label in labels)
    return _find(labels, label_texts(table.row_names) if as_r_names else range(len(table)), "row")


def _as_list(wanted: Any) -> list[Any]:
    if isinstance(wanted, str) or not isinstance(wanted, Iterable):
        return [wanted]
    return list(wanted.tolist() if hasattr(wanted, "tolist") else wanted)


def _find(wanted: Sequence[Any], labels: Sequence[Any], kind: str) -> list[int]:
    places: dict[str, list[int]] = {}
    for position, label in enumerate(labels):
        places.setdefault(str(label), []).append(position)
    for label in wanted:
        found = places.get(str(label), [])
        if len(found) > 1:
            raise InputError(f"{len(found)} {kind}s are named {label!r}: rename them to choose one")
        if not found:
            hint = f"{kind}s are chosen by label, not position; " if isinstance(label, Integral) else ""
            raise InputError(f"there is no {kind} {label!r}: {hint}{suggestion(label, labels)}")
    return [places[str(label)][0] for label in wanted]
