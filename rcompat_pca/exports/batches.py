"""Blocks as Arrow record batches, built from buffers: `pyarrow.array` would import pandas."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from rcompat_pca.model.arrays import AnyArray, Flags
from rcompat_pca.model.labelled import Labels, label_texts
from rcompat_pca.model.source import Source


def record_batches(source: Source, label_column: str, cells: int) -> Iterator[Any]:
    """Batches of about `cells` numbers at most, with NaN as null. Row names, if any, are the first column."""
    names = list(source.header.names or ())
    step = max(cells // len(names), 1)
    for block in source.blocks():
        labels = None if block.rows is None else _label_array(block.rows)
        for start in range(0, len(block), step):
            values = block.numbers.take_rows(slice(start, start + step)).to_array()
            columns = [_number_array(column) for column in np.ascontiguousarray(values.T)]
            if labels is None:
                yield pa.RecordBatch.from_arrays(columns, names)
            else:
                first = labels.slice(start, step).cast(pa.string())
                yield pa.RecordBatch.from_arrays([first, *columns], [label_column, *names])


def _validity(present: Flags) -> Any:
    return None if present.all() else pa.py_buffer(np.packbits(present, bitorder="little"))


def _number_array(values: AnyArray) -> Any:
    buffers = [_validity(values == values), pa.py_buffer(values)]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def _label_array(labels: Labels) -> Any:
    if isinstance(labels, np.ndarray) and labels.dtype.kind == "i":
        return _number_array(np.ascontiguousarray(labels, dtype=np.int64))
    arrow: Any = labels
    if isinstance(arrow, pa.Array | pa.ChunkedArray) and arrow.type in (pa.string(), pa.large_string()):
        return arrow.combine_chunks() if isinstance(arrow, pa.ChunkedArray) else arrow
    texts = label_texts(labels)
    encoded = [(text or "").encode(errors="replace") for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
    present = np.array([text is not None for text in texts], dtype=bool)
    buffers = [_validity(present), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.large_string(), len(texts), buffers)
