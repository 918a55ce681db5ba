import subprocess
import sys
import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import rcompat_pca as r
from rcompat_pca.model.source import Header, Source, Table
from tests.support import DATA, run_cli


class Generated(Source):
    """Blocks made as they are read, up to one that fails."""

    header = Header(("a", "b"), (True, True))

    def __init__(self, count, fails=False):
        self.count, self.fails = count, fails

    def blocks(self):
        for seed in range(self.count):
            yield Table.of_matrix(np.random.default_rng(seed).normal(size=(20_000, 2)), self.header.names)
        if self.fails:
            raise r.InputError("a late bad cell")


def read(path):
    return pd.read_parquet(path) if path.suffix == ".parquet" else pd.read_csv(path, engine="pyarrow")


@pytest.fixture(params=["scores.csv", "scores.parquet"])
def out(request, tmp_path):
    return tmp_path / request.param


def test_many_blocks_come_out_exactly_and_in_order(out):
    fit = r.prcomp(Generated(30))
    r.write_scores(fit, out)
    pd.testing.assert_frame_equal(read(out), fit.x, check_exact=True)


@pytest.mark.parametrize("rank", [1, 2])
@pytest.mark.parametrize("named", [True, False])
def test_excluded_rows_keep_their_place(out, rank, named, students):
    students = students.astype(float)
    students.iloc[[0, 7, 8, 51], 1] = np.nan
    fit = r.prcomp(students if named else students.to_numpy(), rank=rank, na_action="exclude")
    r.write_scores(fit, out)
    written = read(out)
    assert np.array_equal(written.iloc[:, int(named) :], fit.x, equal_nan=True)
    assert not named or written.iloc[:, 0].astype(int).tolist() == list(range(1, 53))


def test_memory_does_not_grow_with_the_rows(out):
    fit = r.prcomp(Generated(1))
    r.write_scores(fit, out)
    peaks = []
    for count in (120, 360):  # both fill a Parquet row group
        tracemalloc.start()
        r.write_scores(replace(fit, scored=fit.project(Generated(count))), out)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


def test_a_late_failure_leaves_the_old_file(out):
    fit = r.prcomp(Generated(1))
    broken = replace(fit, scored=fit.project(Generated(20, fails=True)))
    out.write_text("old")
    for write, path in ((r.write_scores, out), (r.export, out.parent / "tables"), (r.export, out.parent)):
        with pytest.raises(r.InputError, match="late bad cell"):
            write(broken, path)
    assert (list(out.parent.iterdir()), out.read_text()) == ([out], "old")


def test_an_input_is_never_replaced(tmp_path, usarrests):
    data, matrix = tmp_path / "scores.csv", tmp_path / "cov.csv"
    usarrests.to_csv(data)
    usarrests.cov().to_csv(matrix)
    (tmp_path / "link.csv").symlink_to(data)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for dialect in ("princomp", "prcomp", "factominer", "matlab", "mathematica"):
        for options in (["--scores", data], ["--scores", tmp_path / "link.csv"], ["--export", tmp_path]):
            assert "is an input" in run_cli(dialect, data, *options)[2]
    assert "is an input" in run_cli("princomp", matrix, "--covmat", "--export", matrix)[2]
    with pytest.raises(r.InputError, match="is an input"):
        r.export(r.prcomp(data, retx=False), data, "sdev")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("file", ["usarrests.csv", "students.csv"])
def test_pandas_is_not_imported_for_a_file(file, out):
    words = ["prcomp", DATA / file, "--na-omit", "--scores", out, "--export", out.parent / "tables"]
    code = "import sys; from rcompat_pca.cli import main; sys.exit(main() or 'pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, *words], capture_output=True).returncode == 0
