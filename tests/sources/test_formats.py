"""Files that are not text, and data in memory."""

import datetime
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import rcompat_pca as r
from rcompat_pca.sources import open_source
from tests.sources.helpers import FORMATS
from tests.support import run_cli


def assert_same(table, expected):
    pd.testing.assert_frame_equal(table, expected, check_dtype=False, check_exact=True)


@pytest.mark.parametrize(
    "name", ["usarrests.rds", "usarrests-matrix.rds", "usarrests-ascii.rds", "usarrests-tibble.rds", "usarrests.RData"]
)
def test_tables_that_r_saved(name, usarrests):
    assert_same(r.read_table(FORMATS / name), usarrests)


def test_the_kinds_of_column_in_r():
    table = r.read_table(FORMATS / "kinds.rds")
    np.testing.assert_array_equal(table[["size", "count", "maybe"]], [[1.5, 1, 1], [np.nan, 5, np.nan], [3, np.nan, 0]])
    assert table["flag"].dtype == bool
    assert table["grade"].cat.categories.tolist() == ["low", "high"]
    assert table[["word", "day"]].dropna().to_numpy().tolist() == [["café", "2024-02-29"], ["北京", "1969-12-31"]]
    assert table["pair.b"].tolist() == [9, 6, 8]
    assert r.read_table(FORMATS / "iris-rows.rds").index.tolist() == ["3", "60", "61", "150"]


def test_choosing_among_r_objects():
    with pytest.raises(r.InputError, match="'arrests', 'iris': choose one with --object"):
        r.read_table(FORMATS / "two-tables.RData")
    assert r.read_table(FORMATS / "two-tables.RData", object="iris").shape == (150, 5)
    with pytest.raises(r.InputError, match="class 'prcomp'"):
        r.read_table(FORMATS / "fit.rds")


def test_numbers_that_one_bad_cell_made_text_are_not_dropped():
    with pytest.raises(r.InputError, match="row 3, column 'y': '3,5x' is not a number"):
        r.princomp(FORMATS / "typo.rds")
    assert r.read_table(FORMATS / "typo.rds", text="y").shape == (4, 2)
    assert r.read_table(FORMATS / "typo.rds", columns="x").shape == (4, 1)


@pytest.mark.parametrize("method", ["to_parquet", "to_feather", "to_excel", "to_csv"])
@pytest.mark.parametrize("as_column", [False, True])
def test_the_format_is_told_by_the_content(tmp_path, usarrests, method, as_column):
    options = {"index": False} if as_column and method != "to_feather" else {}
    with (tmp_path / "data").open("wb") as stream:
        getattr(usarrests.reset_index() if as_column else usarrests, method)(stream, **options)
    assert_same(r.read_table(tmp_path / "data"), usarrests)


def test_options_on_a_typed_file(tmp_path):
    pd.DataFrame({"a b": [1.5, 4, 2], "id": [7, 8, 9], "class": [1, 2, 1]}).to_parquet(tmp_path / "d.parquet")
    table = r.read_table(tmp_path / "d.parquet", row_names="id", text="class", check_names=True)
    assert table.to_dict() == {"a.b": {"7": 1.5, "8": 4, "9": 2}, "class": {"7": "1", "8": "2", "9": "1"}}
    with pytest.raises(r.InputError, match=r"sep .* does not apply"):
        r.read_table(tmp_path / "d.parquet", sep=";")


def test_npy_files_are_never_unpickled(tmp_path, usarrests):
    np.save(tmp_path / "d.npy", usarrests.to_numpy())
    np.testing.assert_array_equal(r.read_table(tmp_path / "d.npy"), usarrests)
    np.save(tmp_path / "objects.npy", usarrests.to_numpy(dtype=object))
    with pytest.raises(r.InputError, match="as an array of numbers"):
        r.read_table(tmp_path / "objects.npy")


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_sheets(tmp_path):
    rows = [["x", "y"], [1.5, 20], [3, 41], [2, 17]]
    path = workbook(tmp_path / "b.xlsx", Cover=[["Survey"], ["Year", 2024]], First=rows, Second=rows[:3])
    assert [len(r.read_table(path, sheet=sheet)) for sheet in (None, "Second", 3)] == [3, 2, 2]
    assert "sheet 'First'; passed over 'Cover', 'Second'" in run_cli("prcomp", path)[2]
    with pytest.raises(r.InputError, match="did you mean 'Second'"):
        r.read_table(path, sheet="secnd")


def test_cells_of_a_workbook(tmp_path):
    day = datetime.date(2024, 1, 2)
    path = workbook(tmp_path / "b.xlsx", S=[["x", "y", "day"], [1.234, "2,5", day], [5, "1,234", day], [7, 3, day]])
    assert r.read_table(path).to_dict("list") == {"x": [1.234, 5, 7], "y": [2.5, 1.234, 3], "day": ["2024-01-02"] * 3}
    path = workbook(tmp_path / "b.xlsx", S=[[], ["x", "y"], [1, 5], [2, "#DIV/0!"], [7, 3]])
    with pytest.raises(r.InputError, match="line 4, row 2, column 'y': '#DIV/0!'"):
        r.read_table(path)


VALUES = [[1, 20], [3, None], [2, 17]]
COLUMNS = {"x": [1, 3, 2], "y": [20, None, 17]}


@pytest.mark.parametrize(
    "data",
    [
        VALUES,
        COLUMNS,
        [dict(zip("xy", row, strict=True)) for row in VALUES],
        [[Decimal(1), 20], [3, pd.NA], [2, 17]],
        np.ma.masked_equal([[1, 20], [3, -9], [2, 17]], -9),
        np.array([(1, 20), (3, np.nan), (2, 17)], dtype=[("x", "i2"), ("y", "f4")]),
        pd.DataFrame(COLUMNS, dtype="Int64"),
        pd.DataFrame(COLUMNS, dtype="Float32"),
        pd.DataFrame(COLUMNS, dtype="int64[pyarrow]"),
        pd.DataFrame(COLUMNS, dtype=object),
        pl.DataFrame(COLUMNS),
        pl.LazyFrame(COLUMNS),
        pa.record_batch(COLUMNS),
        pa.concat_tables([pa.table(COLUMNS).slice(0, 1), pa.table(COLUMNS).slice(1)]),
    ],
    ids=lambda data: type(data).__name__,
)
def test_data_in_memory(data):
    np.testing.assert_array_equal(open_source(data).numbers.to_array(), np.array(VALUES, dtype=float))


def test_a_category_of_numbers_is_not_numeric():
    assert open_source(pd.DataFrame({"x": [1.5, 2], "class": pd.Categorical([4, 6])})).header.numeric == (True, False)


@pytest.mark.parametrize("method", ["to_parquet", "to_feather", "to_excel"])
def test_a_file_cut_short_is_refused(tmp_path, usarrests, method):
    with (tmp_path / "data").open("wb") as stream:
        getattr(usarrests, method)(stream)
        stream.truncate(1000)
    with pytest.raises(r.InputError, match="cannot read"):
        r.read_table(tmp_path / "data")


def test_arrow_decimals_become_the_nearest_double():
    texts = ["0.07", "1234.57", "8.41", "0.35"]
    table = open_source(pa.table({"x": [Decimal(text) for text in texts]}))
    assert table.numbers.to_array()[:, 0].tolist() == [float(text) for text in texts]


@pytest.mark.parametrize("convert", [lambda frame: frame, pa.table, pl.from_pandas])
def test_categories_keep_their_order_and_flags_stay_flags(convert):
    frame = pd.DataFrame({"grade": pd.Categorical(["low", "high", None], ["low", "high"]), "ok": [True, False, True]})
    table = open_source(convert(frame))
    assert table.texts[0].levels == ("low", "high")
    assert table.numbers.parts[0].dtype == bool


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([[1, 2], [3]], "row 2 has 1 values"),
        ([[1, 2], [3, "x"]], "row 2, column 2 holds 'x'"),
        (np.ones((3, 2), dtype=complex), "must be numeric"),
        (np.ones((2, 2, 2)), "3 dimensions"),
        (object(), "not object"),
        ("x,y\n1,2\n", "io.StringIO"),
    ],
)
def test_what_is_no_table(data, cause):
    with pytest.raises(r.InputError, match=cause):
        r.prcomp(data)


@pytest.mark.parametrize("dtype", [np.int16, np.float32])
def test_narrow_types_are_computed_in_doubles_and_left_unchanged(tmp_path, dtype):
    values = (np.random.default_rng(0).normal(size=(50, 3)) * 100 + 30_000).astype(dtype)
    values.tofile(tmp_path / "raw")
    mapped = np.memmap(tmp_path / "raw", dtype, "r+", shape=values.shape)
    expected = np.linalg.svd(values - values.mean(axis=0, dtype=float), compute_uv=False) / 7
    np.testing.assert_allclose(r.prcomp(mapped).sdev, expected, rtol=1e-12)
    np.testing.assert_array_equal(mapped, values)


@pytest.mark.parametrize("in_one_block", [True, False])
def test_a_large_frame_is_not_copied(in_one_block):
    values = np.random.default_rng(0).normal(size=(60_000, 3))
    frame = pd.DataFrame(values) if in_one_block else pd.DataFrame(dict(enumerate(values.T.copy())), copy=False)
    assert np.shares_memory(open_source(frame).numbers.parts[0], frame[0].to_numpy())
