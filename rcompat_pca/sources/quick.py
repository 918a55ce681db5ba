"""Arrow's parser for the slabs of a long file. A slab that it might read otherwise than `grid` does is declined."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import csv

from rcompat_pca.model.arrays import Floats
from rcompat_pca.model.source import Table
from rcompat_pca.sources.arrow import ArrowLabels, matrix_of
from rcompat_pca.sources.cells import BLANKS, FLAGS, is_number
from rcompat_pca.sources.grid import assemble, text_value
from rcompat_pca.sources.layout import Layout
from rcompat_pca.sources.options import SPACES

_BLOCK = 1 << 20
_BLOCK_FOR_A_FIELD = 1 << 13
_MOST_FIELDS = 4000  # Arrow sets up tens of kilobytes for each column of each slab


class QuickParser:
    """Parses one slab on the calling thread. Positions count from the slab's start."""

    def __init__(self, layout: Layout, sep: str, file: str) -> None:
        self.layout, self.sep, self.file = layout, sep, file
        arrow_types = {"text": pa.string(), "flag": pa.bool_()}
        types = {str(column.field): arrow_types.get(column.kind, pa.float64()) for column in layout.columns}
        types |= {str(field): pa.null() for field in layout.padding}
        if layout.labels is not None:
            types[str(layout.labels)] = pa.string()
        missing = layout.notation.missing
        self.names = [str(field) for field in range(layout.shape.width)]
        self.numeric_names = [str(column.field) for column in layout.columns if column.kind != "text"]
        self.conversion = csv.ConvertOptions(
            column_types=types,
            include_columns=list(types),
            null_values=[pad + word for word in missing for pad in ("", " ")],
            true_values=[word for word, value in FLAGS.items() if value],
            false_values=[word for word, value in FLAGS.items() if not value],
            decimal_point=layout.notation.decimal,
        )
        # Arrow would take a bare number among percentages.
        self.is_unfit = len(self.names) > _MOST_FIELDS or any(column.unit == "%" for column in layout.columns)
        self.numeric_gaps = any(map(is_number, missing))  # such as -999, which it would miss if padded

    def __call__(self, data: bytes | memoryview) -> Table | None:
        if self.is_unfit:
            return None
        codes = np.frombuffer(data, np.uint8)
        quotes = np.flatnonzero(codes == ord('"'))
        if self._is_padded(codes, quotes):
            return None
        try:
            parsed = csv.read_csv(
                pa.BufferReader(data),
                csv.ReadOptions(
                    use_threads=False,
                    column_names=self.names,
                    block_size=max(_BLOCK, _BLOCK_FOR_A_FIELD * len(self.names)),
                ),
                csv.ParseOptions(delimiter=self.sep),
                self.conversion,
            )
        except pa.ArrowInvalid:
            return None
        if len(quotes) and parsed.num_rows != np.count_nonzero(codes == codes[-1]):
            return None  # a quote spans lines
        columns = self.layout.columns
        matrix = matrix_of(parsed.select(self.numeric_names))
        if self._has_empty_rows(matrix, data):
            return None
        texts = [ArrowLabels(parsed[str(c.field)], _clean_text) for c in columns if c.kind == "text"]
        labels = None if self.layout.labels is None else ArrowLabels(parsed[str(self.layout.labels)], _clean_label)
        return assemble(self.layout, self.file, matrix, texts, labels, 0)

    def _is_padded(self, codes: Any, quotes: Any) -> bool:
        """Whether there are spaces that Arrow would take for empty fields, or keep as part of a cell."""
        if self.sep != SPACES:
            return bool((codes == ord(" ")).any() if self.numeric_gaps else (codes[quotes - 1] == ord(" ")).any())
        spaces, gaps = codes == ord(" "), codes <= ord(" ")
        doubled = (spaces[1:] & gaps[:-1]).any() or (spaces[:-1] & gaps[1:]).any()
        return bool(spaces[0] or doubled or (codes == ord("\t")).any() or (codes[quotes - 1] == ord("\\")).any())

    def _has_empty_rows(self, matrix: Floats, data: bytes | memoryview) -> bool:
        if not (np.isnan(matrix[:, :1]).all(axis=1).any() and np.isnan(matrix).all(axis=1).any()):
            return False
        return re.search(rb'[\r\n][%s "]+[\r\n]' % re.escape(self.sep.encode()), b"\n" + data) is not None


def _clean_label(cell: str) -> str:
    return cell.strip(BLANKS)


def _clean_text(cell: str) -> str | None:
    return text_value(cell.strip(BLANKS))
