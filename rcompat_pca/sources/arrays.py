"""Arrays and lists of rows."""

from __future__ import annotations

import numpy as np

from rcompat_pca.model.errors import InputError
from rcompat_pca.model.source import Table


def table_of_array(data: object) -> Table:
    try:
        values = np.asarray(data)
        if values.dtype.kind not in "biuf":
            values = values.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"the data must be a table of numbers: {error}") from error
    if values.ndim not in (1, 2):
        raise InputError(f"the data must have rows and columns, not {values.ndim} dimensions")
    return Table.of_matrix(values if values.ndim == 2 else values[:, None])
