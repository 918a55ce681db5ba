"""The numbers of each fit in a text, taken at their word, with no data to check them by."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import combinations, product

import numpy as np

from rcompat_pca.model.arrays import Floats
from rcompat_pca.model.errors import InputError
from rcompat_pca.model.labelled import Matrix
from rcompat_pca.rprint.loadings import DEFAULT_CUTOFF
from rcompat_pca.verifier.paste.blocks import Block, Grid, Passage, Reading
from rcompat_pca.verifier.paste.coherence import why_not_orthonormal
from rcompat_pca.verifier.paste.matching import PRCOMP_DECIMALS
from rcompat_pca.verifier.paste.words import STATISTICS, component_of, dialects_of, position_of
from rcompat_pca.verifier.printed import PrintedFit, PrintedTable, Quantity

MOST_ARRANGEMENTS = 2000
_BY_KIND: dict[str | None, Quantity] = {
    "sdev": "sdev",
    "rotation": "loadings",
    "loadings": "loadings",
    "variables": "coordinates",
    "individuals": "scores",
}
_BY_FIELD: dict[str, Quantity] = {
    "sdev": "sdev",
    "variances": "variances",
    "values": "variances",
    "rotation": "loadings",
    "loadings": "loadings",
    "vectors": "loadings",
    "x": "scores",
    "scores": "scores",
    "var$coord": "coordinates",
    "ind$coord": "scores",
}
_SPECTRA: dict[str, tuple[Quantity, float]] = {
    "sdev": ("sdev", 1),
    "variances": ("variances", 1),
    "proportions": ("proportions", 1),
    "cumulative": ("cumulative", 1),
    "percent": ("proportions", 0.01),
    "cumulative percent": ("cumulative", 0.01),
}


def fits_in(reading: Reading) -> list[PrintedFit]:
    """Passages belong to one fit until a result comes again, or the function, the call or the name changes."""
    fits: list[PrintedFit] = []
    name = None
    for passage in reading.passages:
        tables = dict(table for block in passage.blocks for table in _tables(block, passage))
        if not tables:
            continue
        fit = PrintedFit(tables, _dialect(passage), _scaled(passage), passage.count("observations"))
        is_renamed = None not in (name, passage.source.fit) and name != passage.source.fit
        if fits and not is_renamed and _is_same_fit(fits[-1], fit):
            last = fits.pop()
            finer = {
                key: max(filter(None, (last.tables.get(key), tables.get(key))), key=_worth)
                for key in (*last.tables, *tables)
            }
            scaled = fit.scaled if last.scaled is None else last.scaled
            fit = PrintedFit(finer, last.dialect or fit.dialect, scaled, last.n or fit.n)
        fits.append(fit)
        name = passage.source.fit
    return fits


def _worth(table: PrintedTable) -> tuple[int, float]:
    return table.margins.size, -float(table.margins.sum())


def _is_same_fit(first: PrintedFit, second: PrintedFit) -> bool:
    if any(None not in pair and pair[0] != pair[1] for pair in zip(first[1:], second[1:], strict=True)):
        return False
    for quantity in first.tables.keys() & second.tables.keys():
        one, other = first.tables[quantity], second.tables[quantity]
        shared = tuple(map(slice, np.minimum(one.margins.shape, other.margins.shape)))
        apart = np.abs(one.matrix.values[shared] - other.matrix.values[shared])
        if (apart > (one.margins[shared] + other.margins[shared]) * 1.001).any():
            return False
    return True


def _dialect(passage: Passage) -> str | None:
    if passage.claim is not None and passage.claim.function != "eigen":
        return passage.claim.dialect
    if {"eigenvalues", "individuals", "variables"} & set(passage.kinds):
        return "factominer"
    named = [dialects_of(label) for block in passage.blocks for label in block.labels if component_of(label)]
    return named[0][0] if named and len(named[0]) == 1 else None


def _scaled(passage: Passage) -> bool | None:
    """A call that does not scale may have been given scaled data."""
    claim = passage.claim
    if claim is None or claim.scaled:
        return claim and claim.scaled
    return (
        claim.scaled
        if all(step.action in ("index", "na.omit") for step in claim.steps) and not claim.takes_matrix
        else None
    )


def _tables(block: Block, passage: Passage) -> Iterator[tuple[Quantity, PrintedTable]]:
    grid = block.grid
    if grid.columns[0] in STATISTICS:
        grid = Grid(grid.columns, grid.rows, grid.values.T, grid.decimals.T, grid.shown.T, grid.blank.T, [])
    if grid.rows[0] in STATISTICS:
        yield from _spectra(grid)
        return
    path = (*(passage.source.part or ()), *block.tags)
    quantity = _BY_KIND.get(block.kind) or _BY_FIELD.get("$".join(path[-2:])) or _BY_FIELD.get("".join(path[-1:]))
    if quantity is None and block.kind is None and not path and component_of(grid.columns[0]):
        quantity = _by_shape(block)
    if quantity is None or block.is_vector != (quantity in ("sdev", "variances")):
        return
    grid = _with_layout(block) if grid.loose and quantity == "loadings" else grid
    margins = grid.margins
    if grid.blank.any():
        smallest = (np.abs(grid.values) + margins)[grid.shown].min(initial=1.0)
        stated = passage.source.argument(r"\bcut\w*\s*=") or (
            DEFAULT_CUTOFF if passage.source.part is not None else 1.0
        )
        margins = np.where(grid.shown, margins, min(smallest, stated) if quantity == "loadings" else np.inf)
    margins = np.where(grid.shown | grid.blank, margins, np.inf)
    yield quantity, _table(grid._replace(values=np.where(grid.shown, grid.values, 0.0)), margins, slice(None))


def _with_layout(block: Block) -> Grid:
    """Loadings that have lost their spaces, in the one arrangement that makes them orthonormal."""
    grid = block.grid
    stretches = [(span.stop - span.start, int(grid.shown[row, span].sum())) for row, span in grid.loose]
    if math.prod(math.comb(*stretch) for stretch in stretches) <= MOST_ARRANGEMENTS:
        arrangements = map(grid.placed, product(*(combinations(range(width), count) for width, count in stretches)))
        possible = [arranged for arranged in arrangements if why_not_orthonormal(arranged) is None]
        if len(possible) == 1:
            return possible[0]
    raise InputError(
        f"the table at line {block.span[0]} has lost its layout, so its blanks cannot be placed: "
        "paste it with its spaces, or give the data"
    )


def _by_shape(block: Block) -> Quantity | None:
    """Under component heads alone: unit columns are loadings, and numbers too large for loadings are scores."""
    grid = block.grid
    if block.is_vector or grid.columns[0].startswith("Dim"):
        return None
    squares = (grid.values**2).sum(axis=0)
    return (
        "loadings"
        if (squares <= 1 + 2 * (np.abs(grid.values) * grid.margins + grid.margins**2 * grid.shown).sum(axis=0)).all()
        else "scores"
    )


def _spectra(grid: Grid) -> Iterator[tuple[Quantity, PrintedTable]]:
    for at, label in enumerate(grid.rows):
        if label in STATISTICS:
            quantity, factor = _SPECTRA[STATISTICS[label]]
            is_rounded = quantity in ("proportions", "cumulative") and grid.columns[0].startswith("PC")
            earlier = np.where(grid.decimals == PRCOMP_DECIMALS, 0.0, 0.5 * 10.0**-PRCOMP_DECIMALS * is_rounded)
            margins = np.where(grid.shown, (grid.margins + earlier) * factor, np.inf)
            yield quantity, _table(grid._replace(values=grid.values * factor), margins, slice(at, at + 1))


def _table(grid: Grid, margins: Floats, rows: slice) -> PrintedTable:
    numbers = {at: n for at, head in enumerate(grid.columns) if (n := component_of(head) or position_of(head))}
    places, labels = list(numbers), grid.rows[rows]
    is_named = labels[0] and labels[0] not in STATISTICS and labels[0] != "[1,]"
    heads = [grid.columns[at] for at in places] if component_of(grid.columns[-1].split(" ")[-1]) else None
    matrix = Matrix(grid.values[rows][:, places], labels if is_named else None, heads)
    return PrintedTable(matrix, margins[rows][:, places], tuple(numbers.values()))
