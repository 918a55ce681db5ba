"""One table's outcome, as a Check."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from rcompat_pca.model.arrays import Floats
from rcompat_pca.model.labelled import label_texts, take_labels
from rcompat_pca.verifier.ports.matching import Match
from rcompat_pca.verifier.ports.search import Reading
from rcompat_pca.verifier.ports.sides import VECTORS, Analysis, Grid
from rcompat_pca.verifier.ports.tolerance import Tolerance
from rcompat_pca.verifier.verdict import Cause, Cell, Check, Status

CELLS_KEPT = 50


def check(
    name: str, table: Grid, given: Reading | None, best: Reading | None, causes: tuple[Cause, ...], strict_signs: bool
) -> Check:
    """The cells are those of the table as given, unless undoing the causes leaves only a few to look at."""
    shown, notes = given, []
    if best is not None and not best.match.exact and (given is None or best.match.is_sparse):
        shown = best
        if best.codes or best.tolerance.analysis.changes:
            notes.append("the cells are those that still differ once the causes are undone")
    if shown is None:
        shape = "{} x {}".format(*table.values.shape) if name not in VECTORS else f"{table.width} values"
        notes.append(f"its shape ({shape}) or its labels do not fit the reference's")
        return Check(name, "different", table.values.size, table.values.size, causes=causes, notes=tuple(notes))
    match, codes = shown.match, {cause.code for cause in causes}
    status: Status = "different" if not match.exact or codes - {"sign"} else "equal_up_to_sign" if codes else "equal"
    if strict_signs and status == "equal_up_to_sign":
        signs = np.sign(match.turn[shown.order, np.arange(len(shown.order))])
        flipped = np.where(match.tied | (shown.order >= shown.tolerance.analysis.signed), 1.0, signs)
        status = "different"
        match = Match(match.found, match.expected * flipped, match.allowed, match.turn, match.play, match.tied)
    return Check(
        name,
        status,
        int(np.isfinite(match.allowed).sum()),
        int(match.wrong.sum()),
        _worst_cells(name, shown, match),
        causes,
        precision=_precision(table, shown.tolerance, shown.view.quantity),
        notes=(*notes, *_notes(shown)),
    )


def _worst_cells(name: str, reading: Reading, match: Match) -> tuple[Cell, ...]:
    if match.exact:
        return ()
    analysis = reading.tolerance.analysis
    places = np.flatnonzero(match.wrong)
    excess: Floats = np.nan_to_num(match.errors.flat[places] / match.allowed.flat[places], nan=np.inf)
    if len(places) > CELLS_KEPT:
        kept = np.sort(np.argpartition(-excess, CELLS_KEPT)[:CELLS_KEPT])
        places, excess = places[kept], excess[kept]
    rows, columns = np.unravel_index(places[np.argsort(-excess, kind="stable")], match.wrong.shape)
    labels = analysis.tables[reading.view.quantity].rows
    if name in VECTORS:
        names = [""] * len(rows)
    else:
        names = list(map(str, rows + 1 if labels is None else label_texts(take_labels(labels, rows))))
    return tuple(
        Cell(
            label,
            analysis.name(reading.order[at[1]]),
            *(float(side[at]) for side in (match.found, match.expected, match.allowed)),
        )
        for label, at in zip(names, zip(rows, columns, strict=True), strict=True)
    )


def _precision(table: Grid, tolerance: Tolerance, quantity: str) -> str:
    theirs = tolerance.analysis.tables[quantity].precision
    sides = [f"{side} {words}" for side, words in (("port", table.precision), ("reference", theirs)) if words]
    if tolerance.tol is not None:
        sides = [f"tol={tolerance.tol:g}", *(side for side in sides if not side.endswith("float32"))]
    return ", ".join(sides) or f"within {tolerance.relative:g}"


def _notes(reading: Reading) -> Iterator[str]:
    analysis, table = reading.tolerance.analysis, reading.view.table
    null = analysis.null[reading.order]
    for flags, words in ((reading.match.tied & ~null, "tied, and compared as a subspace"), (null, "null")):
        if flags.any() and reading.view.quantity not in VECTORS:
            yield f"{words}: {component_list(analysis, reading.order[flags].tolist())}"
    if reading.form.kind and not reading.form.codes:
        yield reading.form.kind
    if not np.isfinite(reading.match.found).all():
        yield f"{(~np.isfinite(reading.match.found)).sum()} of its cells are missing or infinite"
    wanted = analysis.tables[reading.view.quantity]
    is_labelled = table.rows is not None and wanted.rows is not None
    if reading.view.quantity == "loadings" and is_labelled and not reading.view.alignment.by_name:
        yield "its variables have other names than the reference's, and were matched by position"


def component_list(analysis: Analysis, components: list[int]) -> str:
    if len(components) > 2 and components == list(range(components[0], components[-1] + 1)):
        return f"{analysis.name(components[0])} to {analysis.name(components[-1])}"
    return ", ".join(map(analysis.name, components))
