"""Files larger than the memory that the command may use."""

import tempfile
from pathlib import Path

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

import rcompat_pca as r
from tools.benchmark.measure import as_command, numbers_in, same_answer
from tools.benchmark.rows import COMMAND, correlated

CAP_IN_KB = 400_000
COPIES = 40


def under_a_cap():
    """One table over and over has that table's correlations, so the answer is known."""
    x = correlated(900_000, 12).round(6)
    table = pa.table({f"v{at}": column for at, column in enumerate(x.T)})
    expected = r.princomp(x, cor=True).sdev.to_numpy()[:1]
    with tempfile.TemporaryDirectory() as folder:
        csv, parquet, scores = (Path(folder) / name for name in ("large.csv", "large.parquet", "scores.parquet"))
        for writer in (pyarrow.csv.CSVWriter(csv, table.schema), pyarrow.parquet.ParquetWriter(parquet, table.schema)):
            with writer:
                for _ in range(COPIES):
                    writer.write_table(table)
        runs = {"CSV": [csv], "CSV, with scores to Parquet": [csv, "--scores", scores], "Parquet": [parquet]}
        for name, (path, *more) in runs.items():
            capped = ["sh", "-c", f'ulimit -d {CAP_IN_KB}; exec "$@"', "sh", COMMAND, "princomp", path, "--cor", *more]
            timing = as_command(*capped, answer=lambda text: numbers_in(text)[:1], runs=1)
            yield f"{path.stat().st_size / 1e9:.1f} GB {name}", timing, same_answer(timing.answer, expected)
