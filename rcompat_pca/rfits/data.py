"""A table as R's data frame or matrix."""

from __future__ import annotations

import numpy as np

from rcompat_pca.model.labelled import Vector, label_texts, numbered
from rcompat_pca.model.source import Table, TextColumn
from rcompat_pca.rfits.values import RVector
from rcompat_pca.rprint.number import NA


def data_object(table: Table) -> RVector:
    """A data frame or, if the columns have no names, a matrix, or a vector if there is one. A missing value is NA."""
    matrix, names = table.to_matrix(), table.header.names
    values = np.where(np.isnan(matrix.values), NA, matrix.values)
    if names is None and table.header.width == 1:
        return _text_vector(table.texts[0]) if table.texts else RVector.of_vector(Vector(values[:, 0], table.rows))
    if names is None and not table.texts:
        return RVector.of_matrix(matrix.with_values(values))
    names = names or numbered("V", table.header.width)
    columns = {
        at: RVector.of_numbers("double", x) for at, x in zip(table.header.numeric_columns, values.T, strict=True)
    }
    columns |= {at: _text_vector(text) for at, text in table.texts.items()}
    # c(NA, -n) is how R stores row names that only count.
    rows = RVector.of_labels(table.rows) or RVector.of_numbers("integer", [NA, -len(table)])
    attributes = {"names": RVector.of_labels(names), "class": RVector.of_labels(["data.frame"]), "row.names": rows}
    return RVector("list", [columns[at] for at in range(len(names))], attributes)


def _text_vector(text: TextColumn) -> RVector:
    labels = label_texts(text.values)
    if text.levels is None:
        return RVector("character", labels)
    codes: dict[str | None, int] = {level: code for code, level in enumerate(text.levels, 1)}
    levels, class_ = RVector.of_labels(text.levels), RVector.of_labels(["factor"])
    return RVector.of_numbers("integer", [codes.get(label, NA) for label in labels], levels=levels, class_=class_)
