"""Whether what a passage says in words agrees with the recipe that gives its numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rcompat_pca.verifier.paste.blocks import Count, Passage
from rcompat_pca.verifier.paste.models import Model
from rcompat_pca.verifier.paste.rcode import Claim
from rcompat_pca.verifier.paste.recipes import DEFAULT_NCP, Recipe, chosen_rows
from rcompat_pca.verifier.paste.selection import Hint
from rcompat_pca.verifier.paste.words import SECTIONS

# The narrowest console at which a table is taken to have wrapped, and its later panels to have been cut off.
NARROWEST = 60


class Miscount(NamedTuple):
    stated: Count
    expected: int | None


class Contradiction(NamedTuple):
    """`code` is the cause that the difference amounts to, if there is one."""

    code: str | None
    words: str


def miscounts(passage: Passage, model: Model) -> Iterator[Miscount]:
    recipe, solved = model.recipe, model.solved
    truths = {"variables": len(recipe.columns), "components": len(solved.sdev), "observations": solved.n}
    for count in passage.counts:
        expected: int | None
        if count.name == "kept":
            expected = _kept(passage, count.value or 0, len(solved.sdev))
        elif count.name == "individuals":
            expected = len(chosen_rows(model.table, recipe))
        elif count.name == "columns":
            # Which columns were supplementary need not show anywhere else.
            is_possible = count.value == model.table.header.width and passage.claim is None
            expected = count.value if is_possible else len(recipe.all_columns)
        else:
            expected = truths[count.name]
        if count.value != expected:
            yield Miscount(count, expected)
    for block in passage.blocks:
        shown = len(block.grid.rows)
        is_cut = block is passage.blocks[-1] and len(block.panels) == 1 and block.grid.columns[-1][:4] != "cos2"
        if block.first not in (None, shown) and not (is_cut and shown < (block.first or 0)):
            yield Miscount(Count("first", block.first, block.span[0]), shown)
        is_whole = block.kind == "sdev" and passage.kinds[-1] != "sdev"
        if is_whole and len(block.grid.columns) != len(solved.sdev):
            yield Miscount(Count("standard deviations", len(block.grid.columns), block.span[0]), len(solved.sdev))


def _kept(passage: Passage, stated: int, most: int) -> int:
    block = passage.blocks[-1]
    shown, row = block.last_component, block.panels[-1].rows[0]
    width = len(row.label) + sum(len(number.text) + 2 for number in (*row.numbers, *row.numbers[-1:]))
    is_cut = width >= NARROWEST or len(block.panels) > 1
    return stated if not shown or (is_cut and shown <= stated <= most) else shown


def contradictions(passage: Passage, hints: Sequence[Hint], model: Model) -> Iterator[Contradiction]:
    """What the Call, or the echoed call, says that the numbers deny."""
    claim, recipe = passage.claim, model.recipe
    if claim is None or (passage.call is None and passage.source.part is None):
        return
    if claim.dialect != recipe.dialect:
        yield Contradiction(None, f"the numbers are those of {recipe.dialect}")
        return
    is_plain = all(hint.is_plain for hint in hints) and bool(hints)
    yield from _of_options(claim, hints, recipe, is_plain)
    has_other_columns = all(hint.names_columns and set(hint.recipe.columns) != set(recipe.columns) for hint in hints)
    if hints and has_other_columns and not _is_chosen_already(hints, model):
        yield Contradiction("different_data", "the numbers come from other columns than it chooses")
    if hints and all(hint.names_rows and not _has_rows_of(hint.recipe, model) for hint in hints):
        yield Contradiction("different_data", "the numbers come from other rows than it chooses")
    if is_plain and all(hint.recipe.functions and not recipe.functions for hint in hints):
        yield Contradiction("different_data", "the numbers come from the data as it is, not transformed")
    if (recipe.row_w, recipe.col_w) == (None, None) and any(hint.recipe.row_w or hint.recipe.col_w for hint in hints):
        yield Contradiction(None, "the numbers are not weighted")
    kept = claim.whole("ncp") or claim.whole("rank.") or (DEFAULT_NCP if claim.function == "PCA" else None)
    is_stated = "ncp" not in claim.arguments or claim.whole("ncp")
    shown = max((b.last_component for b in passage.blocks if b.kind in (*SECTIONS, "rotation")), default=0)
    if kept and is_stated and max(shown, passage.count("kept") or 0) > kept:
        yield Contradiction(None, f"it keeps {kept} components, and more are shown")

    elif kept and "tol" not in claim.arguments and (passage.count("kept") or kept) < min(kept, len(model.solved.sdev)):
        yield Contradiction(None, f"it keeps {kept} components, and fewer are counted")


def _of_options(claim: Claim, hints: Sequence[Hint], recipe: Recipe, is_plain: bool) -> Iterator[Contradiction]:
    prepares = any(hint.recipe.standardised or hint.recipe.covmat == "cor" for hint in hints)
    if (claim.scaled or (prepares and is_plain)) and not recipe.on_correlations:
        yield Contradiction("scaling", "it scales the variables, and the numbers are those of the covariances")
    elif claim.scaled and not recipe.scaled and recipe.standardised:
        yield Contradiction("divisor", "the variances are (n - 1) / n of those that it gives")
    # Data that was scaled beforehand gives prcomp() the same numbers, and princomp() some of its own.
    may_be_scaled = (
        prepares or not is_plain or (claim.takes_matrix and not any(s.action in ("cov", "var") for s in claim.steps))
    )
    is_own = recipe.standardised and claim.is_printed
    is_same = recipe.dialect == "prcomp" or not recipe.scaled
    if claim.scaled is False and recipe.on_correlations and not is_own and not (may_be_scaled and is_same):
        yield Contradiction("scaling", "it does not scale the variables, and the numbers are those of the correlations")
    if claim.flag("center", True) not in (None, recipe.centered) and not (recipe.centered and may_be_scaled):
        yield Contradiction(
            "not_centred", f"the numbers come from data that was {'not ' * (not recipe.centered)}centred"
        )
    if claim.takes_matrix != (recipe.covmat is not None) and not (claim.takes_matrix and not is_plain):
        yield Contradiction("divisor", f"the variances divide by {'n - 1' if recipe.covmat else 'n'}")


def _is_chosen_already(hints: Sequence[Hint], model: Model) -> bool:
    """Whether the table that was given is the part that the call chooses."""
    columns = model.recipe.columns
    is_whole = len(columns) == len(model.table.header.numeric_columns)
    return is_whole and any(len(hint.recipe.columns) == len(columns) for hint in hints)


def _has_rows_of(hinted: Recipe, model: Model) -> bool:
    recipe = model.recipe
    is_same = np.array_equal(chosen_rows(model.table, hinted), chosen_rows(model.table, recipe))
    return is_same and set(hinted.ind_sup) == set(recipe.ind_sup)
