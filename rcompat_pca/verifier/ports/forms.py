"""The forms in which ports hold a quantity: its right one, and those that each cause gives it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rcompat_pca.model.arrays import Floats
from rcompat_pca.verifier.ports.sides import Analysis


class Ratio(NamedTuple):
    """A port's variances over the reference's."""

    above: int
    below: int

    @property
    def value(self) -> float:
        return self.above / self.below

    @property
    def is_slight(self) -> bool:
        return abs(self.above - self.below) == 1

    def __str__(self) -> str:
        return f"{self.above}/{self.below}" if self.below != 1 else f"{self.above} times"


class Form(NamedTuple):
    """The port's cells are `(expected + offset) * factor`, after a rotation if `codes` names one.

    `kind` says in words what the factor makes of the quantity.
    """

    codes: tuple[str, ...] = ()
    factor: Floats | float = 1.0
    kind: str = ""
    ratio: Ratio | None = None
    offset: Floats | None = None
    row_factor: Floats | None = None


def divisor_ratios(n: int | None) -> tuple[Ratio, ...]:
    """Between any two of the divisors n, n - 1 and 1."""
    if n is None or n < 3:
        return ()
    return Ratio(n, n - 1), Ratio(n - 1, n), Ratio(n, 1), Ratio(n - 1, 1), Ratio(1, n), Ratio(1, n - 1)


def right_forms(quantity: str, analysis: Analysis) -> list[Form]:
    if quantity == "loadings" and analysis.row_units is not None:
        return [Form(), Form(kind="in the data's units, as MATLAB's coeff", row_factor=analysis.row_units)]
    return [Form()]


def forms(quantity: str, analysis: Analysis, ratios: Sequence[Ratio]) -> list[Form]:
    """With the fewest causes first. `ratios` are those that may be named as a divisor."""
    found = [*right_forms(quantity, analysis), *_wrong_forms(quantity, analysis, ratios)]
    if quantity == "scores":
        found += [
            form._replace(codes=(*form.codes, "not_centred"), offset=offset)
            for form in found
            for offset in _offsets(analysis, form)
        ]
    if quantity in ("loadings", "scores"):
        found += [form._replace(codes=(*form.codes, "rotated")) for form in found if form.row_factor is None]
    return sorted(found, key=lambda form: len(form.codes))


def _wrong_forms(quantity: str, analysis: Analysis, ratios: Sequence[Ratio]) -> Iterator[Form]:
    if quantity in ("proportions", "cumulative"):
        yield Form(("wrong_object",), 100.0, "percentages")
        return
    if quantity != "loadings":
        power = 1 if quantity == "variances" else 0.5
        yield from (Form(("divisor",), ratio.value**power, ratio=ratio) for ratio in ratios)
    sdev = np.where(analysis.null, 0.0, analysis.sdev)
    if np.isnan(sdev).all():
        return
    # A port that multiplies or divides by standard deviations uses its own, whatever their divisor.
    own = [sdev, *(sdev * ratio.value**0.5 for ratio in divisor_ratios(analysis.n)[:4])]
    if quantity == "loadings":
        yield from (Form(("loadings_scaled",), s, "times each component's standard deviation") for s in own[:3])
        yield from (Form(("loadings_scaled",), s, "times each component's singular value") for s in own[3:])
        yield Form(("loadings_scaled",), sdev**2, "times each component's variance")
        yield Form(("loadings_scaled",), 1 / sdev, "over each component's standard deviation")
        if analysis.spread is not None and not analysis.scaled:
            yield Form(("loadings_scaled",), sdev, "as correlations with the variables", row_factor=1 / analysis.spread)
    elif quantity == "scores":
        yield from (Form(("scores_scaled",), 1 / s, "whitened to variance 1") for s in own[:3])
        yield from (Form(("scores_scaled",), 1 / s, "scaled to length 1") for s in own[3:])
        yield from (Form(("scores_scaled",), s, "times each component's standard deviation") for s in own[:3])


def _offsets(analysis: Analysis, form: Form) -> Iterator[Floats]:
    """The scores of the centre, which a port that does not subtract it adds to every row."""
    loadings = analysis.tables.get("loadings")
    if analysis.origin is None or analysis.center is None or loadings is None or not analysis.origin.any():
        return
    offset = analysis.origin @ loadings.values
    yield offset
    if form.codes:
        undone = offset / (form.factor[: len(offset)] if isinstance(form.factor, np.ndarray) else form.factor)
        yield np.where(np.isfinite(undone), undone, 0.0)
    if analysis.scaled:
        yield analysis.center @ loadings.values
