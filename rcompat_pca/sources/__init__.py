"""Any input as a Source."""

from __future__ import annotations

import os
import sys

from rcompat_pca.model.source import Source
from rcompat_pca.sources.arrays import table_of_array


def open_source(data: object) -> Source:
    if isinstance(data, Source):
        return data
    if isinstance(data, str | os.PathLike):
        from rcompat_pca.sources.delimited import read_delimited

        return read_delimited(os.fspath(data))
    pandas = sys.modules.get("pandas")
    if pandas is not None and isinstance(data, pandas.DataFrame | pandas.Series):
        from rcompat_pca.sources.frames import table_of_frame

        return table_of_frame(pandas.DataFrame(data))
    return table_of_array(data)
