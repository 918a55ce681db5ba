"""No silent misread: a table in any mixture of the usual forms reads back exactly, or is refused as ambiguous."""

import gzip
import random
from contextlib import nullcontext
from typing import NamedTuple

import numpy as np
from hypothesis import event, given, settings
from hypothesis import strategies as st

import rcompat_pca as r
from tests.sources.helpers import read, small_slabs

NAMES = ["x", "Größe", "Sepal.Length", "100m", "固定资产", "rate (%)", "a,b", "c;d", "net sales"]
LABELS = ["r", "Site ", "Zürich", "北京", "O'Neil, ", 'the "A" ']
TITLES = [[], [["Survey of 2024"], []], [["Source:", "ONS"], ["Rows:", "12"], []], [["Results; draft, v2"]]]
AMBIGUOUS = ("Say which", "one name fewer", "is the sum of the other rows")


class Form(NamedTuple):
    sep: str
    decimal: str
    thousands: str
    encoding: str
    newline: str
    header: bool
    row_names: str | None
    title: list
    sep_line: bool
    units: bool
    totals: bool
    footnote: bool
    quote_all: bool
    padding: str
    empty_rows: bool
    empty_column: bool
    text_column: bool
    gaps: bool
    compressed: bool


forms = st.builds(
    Form,
    sep=st.sampled_from(",;\t "),
    decimal=st.sampled_from(".,"),
    thousands=st.sampled_from(["", "other", "\xa0", "'"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    row_names=st.sampled_from([None, "named", "unnamed", "numbers", "short"]),
    title=st.sampled_from(TITLES),
    padding=st.sampled_from(["", " ", "  "]),
)
# Each column's decimals (None for all 17 digits) and size. Three decimals and none are where the marks are in doubt.
columns = st.lists(
    st.tuples(st.sampled_from([0, 1, 3, None]), st.sampled_from([3, 900, 5e4, 1e8])), min_size=2, max_size=5
)


def numbers_for(styles, n_rows, rng):
    def value(decimals, size):
        return round(rng.uniform(-size / 5, size), 20 if decimals is None else decimals)

    return np.array([[value(*style) for style in styles] for _ in range(n_rows)])


def number_text(value, decimals, form):
    if np.isnan(value):
        return "NA" if form.sep == " " or form.decimal == "." else ""
    text = f"{value:,}" if decimals is None else f"{value:,.{decimals}f}"
    thousands = {".": ",", ",": "."}[form.decimal] if form.thousands == "other" else form.thousands
    return text.translate({ord(","): thousands, ord("."): form.decimal})


def written(values, styles, form, rng):
    if form.decimal == "," and form.thousands == "other" and form.sep != ";" and all(style[0] == 0 for style in styles):
        form = form._replace(thousands="")  # nothing in such a file would say that 1.234 is not what R reads

    def texts(row):
        return [number_text(value, decimals, form) for value, (decimals, _) in zip(row, styles, strict=True)]

    rows = [texts(row) for row in values]
    above = [rng.sample(NAMES, len(styles))] + [["kg"] * len(styles)] * form.units if form.header else []
    below = []
    row_names = form.row_names if form.header or form.row_names is None else "named"
    if form.totals and row_names in ("named", "unnamed", "short"):
        below = [["Total", *texts(np.nansum(values, axis=0))]]
    if row_names:
        stem = "" if row_names == "numbers" else rng.choice(LABELS)
        rows = [[f"{stem}{at + 1}", *row] for at, row in enumerate(rows)]
        corners = {"named": [["id"], [""]], "short": [[], []]}.get(row_names, [[""], [""]])
        above = [corner + row for corner, row in zip(corners, above, strict=False)]
    if form.text_column:
        above = [[*row, word] for row, word in zip(above, ["kind", ""], strict=False)]
        rows = [[*row, rng.choice(["a", "b c", "d;e"])] for row in rows]
        below = [[*row, ""] for row in below]
    lines = above + rows + below
    if form.sep != " ":
        lines = [[*line, ""] for line in lines] if form.empty_column else lines
    for _ in range(2 * form.empty_rows):
        lines.insert(rng.randrange(len(above), len(lines) + 1), [""] * len(lines[-1]) * rng.randrange(2))
    title = [line + [""] * (len(rows[0]) - len(line)) * (form.sep != " ") for line in form.title]
    lines = title + lines + [[], ["Source: the 2024 survey"]] * form.footnote

    def quoted(cell):
        needs_quotes = form.quote_all or form.sep in cell or '"' in cell or (form.sep == " " and not cell)
        return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell

    text = [f"sep={form.sep}"] * (form.sep_line and form.sep != " ")
    text += [(form.sep + form.padding).join(map(quoted, line)) for line in lines]
    data = (form.newline.join(text) + form.newline * rng.randrange(2)).encode(form.encoding, "replace")
    return gzip.compress(data) if form.compressed else data


def check_round_trip(form, styles, n_rows, seed):
    rng = random.Random(seed)
    values = numbers_for(styles, n_rows, rng)
    for row in rng.sample(range(n_rows), form.gaps * min(n_rows // 3, 4)):
        values[row, rng.randrange(len(styles))] = np.nan
    data = written(values, styles, form, rng)
    with small_slabs() if n_rows > 30 else nullcontext():
        try:
            table = read(data)
        except r.InputError as error:
            is_late_accent = n_rows > 30 and "is not all utf-8" in str(error)
            assert is_late_accent or any(words in str(error) for words in AMBIGUOUS), data
            event("refused")
            return str(error)
    np.testing.assert_array_equal(table.select_dtypes("number").to_numpy(), values, err_msg=repr(data))
    return None


@settings(max_examples=400)
@given(forms, columns, st.sampled_from([3, 5, 12, 30, 120]), st.integers(0, 1000))
def test_no_silent_misread(form, styles, n_rows, seed):
    check_round_trip(form, styles, n_rows, seed)


@settings(max_examples=100)
@given(forms, columns, st.sampled_from([12, 120]), st.integers(0, 1000))
def test_a_file_with_a_header_and_no_doubtful_marks_is_never_refused(form, styles, n_rows, seed):
    plain = form._replace(header=True, thousands="", encoding="utf-8")
    assert check_round_trip(plain, [(1, 900), *styles], n_rows, seed) is None


@given(st.lists(st.floats(allow_nan=False), min_size=5, max_size=5), st.sampled_from(["{!r}", "{:.30e}"]))
def test_both_parsers_give_the_nearest_double(values, template):
    text = "x,y\n" + "".join(f"{template.format(value)},1\n" for value in values) * 60
    with small_slabs():
        assert read(text)["x"].tolist() == values * 60
