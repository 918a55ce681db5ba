"""What a port's tables say of each other and of the data, apart from whether they equal the reference's."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from rcompat_pca.model.arrays import Floats
from rcompat_pca.model.labelled import label_texts, take_labels
from rcompat_pca.verifier.ports.explanations import Case, Explanation
from rcompat_pca.verifier.ports.forms import Ratio, divisor_ratios
from rcompat_pca.verifier.ports.search import Reading
from rcompat_pca.verifier.ports.sides import VECTORS, Analysis, Grid

# Sums of a table's own numbers are taken to agree within this fraction, beyond its margins.
CLOSE = 1e-9


def variable_name(analysis: Analysis, at: int) -> str:
    names = analysis.tables["loadings"].rows if "loadings" in analysis.tables else None
    return f"variable {at + 1}" if names is None else repr(label_texts(take_labels(names, np.array([at])))[0])


def contradiction(explanation: Explanation) -> str | None:
    """Signs that no one fit has: single cells flipped, or loadings and scores that point different ways."""
    analysis = explanation.analysis
    for name, found in explanation.found.items():
        match = found.match
        flipped = match.wrong & (np.abs(match.found + match.expected) <= match.allowed)
        if len(match.turn) and not match.exact and np.array_equal(flipped, match.wrong):
            column = analysis.name(found.order[flipped.any(axis=0).argmax()])
            return (
                f"{flipped.sum()} of the {name} have the wrong sign, in {column}, while the rest of the column has not"
            )
    matrices = [(name, found) for name, found in explanation.found.items() if len(found.match.turn)]
    matrices = [(name, found) for name, found in matrices if found.match.exact and "rotated" not in found.codes]
    for (name, ours), (other, theirs) in zip(matrices, matrices[1:] + matrices[:1], strict=True):
        shared, left, right = np.intersect1d(ours.order, theirs.order, return_indices=True)
        width = min(len(ours.match.turn), len(theirs.match.turn))
        gaps = np.abs(ours.match.turn[:width, left] - theirs.match.turn[:width, right])
        drift = np.maximum(*(side.tolerance.mixing(width, shared) for side in (ours, theirs)))
        slack = ours.match.play[:width, left] + theirs.match.play[:width, right] + 2 * drift * (drift < 1)
        apart = (gaps > 2 * slack + ours.tolerance.relative + theirs.tolerance.relative)[~analysis.null[:width]]
        clash = apart.any(axis=0) & ours.match.has_sign[left] & theirs.match.has_sign[right] & ~analysis.null[shared]
        if clash.any():
            names = ", ".join(analysis.name(component) for component in shared[clash])
            return f"the {name} and the {other} point different ways in {names}, so they are not of one fit"
    return None


def unsound(case: Case, best: Explanation) -> str | None:
    """Loadings that are not orthonormal, or variances that are not the squares of the standard deviations."""
    found = best.holding("loadings")
    if found is not None and not found.match.exact and np.isfinite(found.match.found).all():
        gram = found.match.found.T @ found.match.found
        if (off := np.abs(gram - np.eye(len(gram))).max()) > _slack(found.view.table) and not best.analysis.partial:
            return f"the loadings are not orthonormal: V'V is {off:.2g} away from the identity"
    sdev, variances = (case.port.tables.get(name) for name in ("sdev", "variances"))
    if sdev is not None and variances is not None:
        width = min(sdev.width, variances.width)
        squares, given = sdev.values[0, :width] ** 2, variances.values[0, :width]
        if (apart := np.abs(squares - given) > (_slack(sdev) + _slack(variances)) * np.abs(given).max()).any():
            at = int(apart.argmax())
            return f"the variance of {best.analysis.name(at)} is {given[at]:.7g}, but its sdev squared is {squares[at]:.7g}"
    return None


def sound_in_itself(case: Case, best: Explanation) -> str | None:
    """Evidence that the port is a true analysis, though of other numbers than the reference's."""
    loadings, scores, variances = best.holding("loadings"), best.holding("scores"), _variances(case, best)
    if any(found.match.exact or multiples(found) is not None for found in best.found.values() if _is_telling(found)):
        return None
    proofs = [_are_orthogonal(found.view.table, found is scores) for found in (loadings, scores) if found is not None]
    if loadings is not None and "loadings_scaled" not in loadings.codes and loadings.form.row_factor is None:
        lengths = np.linalg.norm(loadings.view.table.values, axis=0)
        proofs.append(bool(np.abs(lengths - 1).max() <= _slack(loadings.view.table)))
    if False in proofs:
        return None
    has_trace = variances is not None and bool(best.analysis.scaled) and _trace_ratio(case, best) is not None
    if not (has_trace or (True in proofs and (scores is not None or variances is not None))):
        return None
    evidence = "the port is a sound analysis of other numbers"
    found = best.holding("variances") or best.holding("sdev")
    if found is None:
        return evidence
    ours, theirs = found.match.found[0, 0], found.match.expected[0, 0]
    return f"{evidence}: its first {found.view.quantity.removesuffix('s')} is {ours:.7g} against {theirs:.7g}"


def _is_telling(found: Reading) -> bool:
    """A number or two of few digits can agree by chance."""
    return found.view.quantity not in VECTORS or (found.match.exact and found.match.digits > 5)


def multiples(reading: Reading) -> Floats | None:
    """The factor on each column, or on a whole vector, where the port's is a multiple of the reference's."""
    match = reading.match
    axis = 0 if len(match.found) > 1 else None
    factors = np.atleast_1d((match.found * match.expected).sum(axis=axis) / (match.expected**2).sum(axis=axis))
    is_multiple = (np.abs(match.found - factors * match.expected) <= (1 + np.abs(factors)) * match.allowed).all()
    return factors if is_multiple and match.found.size > 1 else None


def outside_the_data(case: Case, best: Explanation) -> str | None:
    """Any solver's scores are combinations of the data's columns. Sound scores that are not come from other data."""
    scores = best.holding("scores")
    if scores is None or scores.match.exact or (sound := sound_in_itself(case, best)) is None:
        return None
    basis = best.analysis.tables["scores"].values
    if best.analysis.sdev[basis.shape[1] :].any() or best.analysis.partial:
        return None
    basis = basis[:, ~best.analysis.null[: basis.shape[1]]]
    found = scores.match.found - scores.match.found.mean(axis=0)
    basis = basis - basis.mean(axis=0)
    basis /= np.linalg.norm(basis, axis=0)
    residuals = np.abs(found - basis @ (np.linalg.pinv(basis.T @ basis) @ (basis.T @ found)))
    if not (residuals > 4 * scores.match.allowed.max(axis=0)).any():
        return None
    row = int((residuals / np.abs(found).max()).max(axis=1).argmax())
    labels = best.analysis.tables["scores"].rows
    name = row + 1 if labels is None else repr(label_texts(take_labels(labels, np.array([row])))[0])
    return f"{sound}, and row {name} is the furthest from the reference's"


def signatures(case: Case, best: Explanation) -> dict[str, str]:
    """The causes that only a refit could confirm, where there is no data to refit."""
    analysis, port = case.reference.analysis, case.port
    if case.reference.rows() is not None or len(best.inexact) < len(best.readings):
        return {}
    found = {}
    loadings = port.tables.get("loadings")
    if loadings is not None and analysis.n != analysis.p and analysis.n in loadings.values.shape:
        if "loadings" not in best.found or best.found["loadings"].match.digits < 1:
            found["data_transposed"] = f"the loadings have {analysis.n} rows, as many as the data"
    elif (scaled := _is_scaled(case, best)) is not None and (theirs := _has_unit_trace(analysis)) is not None:
        if scaled != theirs:
            side = "port" if scaled else "reference"
            found["scaling"] = f"the variances of the {side} alone sum to the number of variables"
    if port.centered is False and analysis.centered:
        found["not_centred"] = "the model does not centre its data"
    return {code: f"{evidence} (give the data to confirm this by a refit)" for code, evidence in found.items()}


def own_conventions(case: Case, best: Explanation) -> dict[str, str]:
    """The causes that a port of other data shows by itself."""
    found, analysis, n = {}, best.analysis, case.n or best.analysis.n
    scores = case.port.tables.get("scores")
    is_whitened = "scores_scaled" in best.codes
    if scores is not None and "scores" not in best.found and n is not None:
        scores = scores if len(scores.values) == n else scores.transposed()
        if scores.values.shape != case.port.tables["scores"].values.shape:
            found["transposed"] = "the scores have a row for each component"
        means, squares, slack = scores.values.mean(axis=0), scores.values.var(axis=0) * n, _slack(scores)
        if is_whitened := any(np.abs(squares / total - 1).max() <= slack for total in (1, n - 1, n)):
            found["scores_scaled"] = f"every column of the scores has a sum of squares of {squares[0]:.7g}"
        if (
            _are_orthogonal(scores, centre=True)
            and analysis.centered
            and np.abs(means).max() > slack * squares.max() ** 0.5
        ):
            found["not_centred"] = f"the scores of {analysis.name(0)} have a mean of {means[0]:.7g}"
    elif (reading := best.holding("scores")) is not None:
        scores = reading.view.table
    variances, ratio = _variances(case, best), None
    if variances is not None and n is not None and analysis.ddof is not None and "divisor" not in best.codes:
        # A scaler that must go takes its own divisor with it.
        is_scaled = analysis.scaled and not ("scaling" in analysis.changes and case.port.ddof is not None)
        if is_scaled:
            ratio = _trace_ratio(case, best)
        if ratio is None and case.port.ddof is not None:
            ddof = analysis.ddof if case.port.scale_ddof is None or not is_scaled else case.port.scale_ddof
            ratio = _known_ratio((n - ddof) / (n - case.port.ddof), n, CLOSE)
        elif ratio is None and scores is not None and not is_whitened:
            largest = scores.values.var(axis=0, ddof=analysis.ddof).max()
            ratio = _known_ratio(variances.values.max() / largest, n, variances.slack + _slack(scores))
    if ratio is not None and ratio.value != 1:
        found["divisor"] = f"the variances are {ratio} of what the reference's divisor would give"
    return found


class _Variances(NamedTuple):
    values: Floats
    total: float | None
    slack: float


def _variances(case: Case, best: Explanation) -> _Variances | None:
    """The port's own, with their total where it gives all of them or their proportions."""
    if (found := best.holding("variances") or best.holding("sdev")) is None:
        return None
    table, shares = found.view.table, case.port.tables.get("proportions")
    values = table.values[0] ** (2 if found.view.quantity == "sdev" else 1)
    total = float(values.sum()) if len(values) >= (~best.analysis.null).sum() else None
    if total is None and shares is not None and shares.values.max() <= 1:
        total = float(values.max() / shares.values.max())
    return _Variances(values, total, _slack(table))


def _trace_ratio(case: Case, best: Explanation) -> Ratio | None:
    """The variances of standardised data sum to the number of variables, times the ratio of two divisors."""
    variances, p = _variances(case, best), best.analysis.p or best.analysis.width
    if variances is None or variances.total is None:
        return None
    return _known_ratio(variances.total / p, case.n or best.analysis.n, variances.slack)


def _known_ratio(value: float, n: int | None, slack: float) -> Ratio | None:
    return next((ratio for ratio in (Ratio(1, 1), *divisor_ratios(n)) if abs(value / ratio.value - 1) <= slack), None)


def _is_scaled(case: Case, best: Explanation) -> bool | None:
    if case.port.scale_ddof is not None:
        return True
    variances = _variances(case, best)
    if variances is None or variances.total is None:
        return None
    return _trace_ratio(case, best) is not None


def _has_unit_trace(analysis: Analysis) -> bool | None:
    """A printed Call can mislead, so a printout's numbers come first."""
    variances = analysis.tables.get("variances")
    if variances is None or variances.width < (analysis.p or 0) or not np.isfinite(variances.margins).all():
        return analysis.scaled
    if analysis.scaled is not None and not analysis.partial:
        return analysis.scaled
    return bool(abs(variances.values.sum() - variances.width) <= variances.margins.sum() + CLOSE * variances.width)


def _are_orthogonal(table: Grid, centre: bool) -> bool | None:
    """None for a single column. Columns of mere noise are left out."""
    values = table.values - table.values.mean(axis=0) if centre else table.values
    lengths = np.linalg.norm(values, axis=0)
    real = ~(lengths <= 1e-7 * lengths.max())
    if real.sum() < 2:
        return None
    units = values[:, real] / lengths[real]
    doubt = (
        np.linalg.norm(table.margins, axis=0)[real] / lengths[real]
        + 1e3 * table.epsilon * lengths.max() / lengths[real]
    )
    return bool((np.abs(units.T @ units - np.eye(real.sum())) <= CLOSE + doubt[:, None] + doubt).all())


def _slack(table: Grid) -> float:
    """How far rounding can move a sum of squares of the table, as a fraction."""
    return float(CLOSE + 100 * table.epsilon + 4 * np.linalg.norm(table.margins) / np.linalg.norm(table.values))
