"""Writing a source to CSV or Parquet, a few batches at a time."""

from __future__ import annotations

import re
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from rcompat_pca.core.threads import in_threads
from rcompat_pca.exports.batches import record_batches
from rcompat_pca.model.source import Source

CSV_BATCH_CELLS = 1 << 16
CSV_BATCHES_AT_ONCE = 16
# The writer keeps some memory for each row group until the file is closed, so they must be few.
ROW_GROUP_CELLS = 1 << 22
# What a spreadsheet would run as a formula. A plain signed number is safe.
FORMULA_START = r"^([=@\t\r]|[-+][0-9.]*[^0-9.])"
KEPT_AS_TEXT = r"'\1"


def write_csv(source: Source, path: Path) -> None:
    """Row names stand under an empty heading, as R writes them, and each number is its shortest exact decimal."""
    batches = record_batches(source, "", CSV_BATCH_CELLS)
    first = list(islice(batches, 1))
    names = first[0].schema.names if first else source.header.names or ()
    heading = ",".join('"' + re.sub(FORMULA_START, KEPT_AS_TEXT, name).replace('"', '""') + '"' for name in names)
    batches = chain(first, batches)
    with path.open("wb") as file:
        file.write(f"{heading}\n".encode())
        # Turning numbers into text is most of the work, and Arrow does it without the GIL.
        while some := list(islice(batches, CSV_BATCHES_AT_ONCE)):
            file.writelines(in_threads(_csv_lines, some))


def _csv_lines(batch: Any) -> Any:
    from pyarrow import compute, csv

    if batch.schema.types[0] == pa.string():
        labels = compute.replace_substring_regex(batch.column(0), FORMULA_START, KEPT_AS_TEXT, max_replacements=1)
        batch = batch.set_column(0, "", labels)
    sink = pa.BufferOutputStream()
    csv.write_csv(batch, sink, csv.WriteOptions(include_header=False, batch_size=4096))
    if batch.num_columns == 1 and batch.column(0).null_count:
        # Readers skip an empty line, which would shift the rows below it.
        return re.sub(rb"(?m)^\n", b"NA\n", sink.getvalue().to_pybytes())
    return sink.getvalue()


def write_parquet(source: Source, path: Path) -> None:
    """Row names are the column "row". Scores neither repeat nor compress, so no time goes on trying."""
    from pyarrow import parquet

    batches = record_batches(source, "row", ROW_GROUP_CELLS // 8)
    first = list(islice(batches, 1))
    schema = first[0].schema if first else pa.schema([(name, pa.float64()) for name in source.header.names or ()])
    with parquet.ParquetWriter(path, schema, compression="none", use_dictionary=False) as writer:
        group, cells = [], 0
        for batch in chain(first, batches):
            group.append(batch)
            cells += batch.num_rows * batch.num_columns
            if cells >= ROW_GROUP_CELLS:
                writer.write_table(pa.Table.from_batches(group))
                group, cells = [], 0
        if group:
            writer.write_table(pa.Table.from_batches(group))
