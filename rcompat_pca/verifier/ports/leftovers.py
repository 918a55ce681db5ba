"""What a difference that no reading removes can still be put down to: other data, arithmetic, or no one fit."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rcompat_pca.model.arrays import EPSILON
from rcompat_pca.verifier.ports import signatures, structure
from rcompat_pca.verifier.ports.explanations import Case, Explanation
from rcompat_pca.verifier.ports.forms import divisor_ratios
from rcompat_pca.verifier.ports.inexactness import approximation
from rcompat_pca.verifier.ports.search import Reading, read_as_given
from rcompat_pca.verifier.ports.sides import Analysis

# A reading that agrees to fewer digits than this is chance, and its causes are not named.
FEWEST_DIGITS = 0.8


class Diagnosis(NamedTuple):
    """`findings` holds the evidence, by cause, that the readings themselves do not carry."""

    explanation: Explanation
    findings: dict[str, str]


def diagnose(case: Case, given: Explanation) -> Diagnosis:
    best = case.best().in_full() if given.inexact else given
    findings: dict[str, str] = {}
    if best.inexact:
        best, findings = _leftovers(case, best, given)
    elif not case.reference.weighted and (other_count := _other_count(case.port.n, best.analysis)):
        findings = {"different_data": other_count}
    if contradiction := structure.contradiction(best):
        findings = {**findings, "inconsistent": contradiction}
    return Diagnosis(best, findings)


def _leftovers(case: Case, best: Explanation, given: Explanation) -> Diagnosis:
    unconfirmed = signatures.without_a_refit(case, best)
    if unconfirmed:
        return Diagnosis(Explanation(best.analysis, dict.fromkeys(best.readings)), unconfirmed)
    strays = all((found := best.readings[name]) and found.match.is_sparse for name in best.inexact)
    other_data = _other_shape(case, best) or _other_centre(case, best.analysis)
    if not other_data and not strays:
        other_data = structure.outside_the_data(case, best)
    if not other_data and (inexact := approximation(case, best, strays)):
        return Diagnosis(_believed(case, best, given, loosely=True), {"approximate": inexact})
    if not other_data and not strays:
        if rotated := _plainly_rotated(case, best):
            return Diagnosis(rotated, {})
        other_data = structure.sound_in_itself(case, best)
    if other_data:
        # Other data moves the variances by about as much as a divisor does, so only the port itself can tell that.
        gross = [ratio for ratio in divisor_ratios(case.n or best.analysis.n) if not ratio.is_slight]
        best = _believed(case, case.under(best.analysis, gross).in_full(), given, loosely=True)
        return Diagnosis(best, {**signatures.on_other_data(case, best), "different_data": other_data})
    best = _believed(case, best, given, loosely=False)
    contradiction = None if strays else structure.unsound(case, best)
    return Diagnosis(best, {"inconsistent": contradiction} if contradiction else {})


def _believed(case: Case, best: Explanation, given: Explanation, loosely: bool) -> Explanation:
    """Without the readings that only happened to come nearest."""

    def is_credible(reading: Reading | None) -> bool:
        if reading is None:
            return False
        match = reading.match
        if match.exact:
            # Whatever its variances, a solver that returns all the vectors returns a rotation of the true ones.
            return not (loosely and "rotated" in reading.codes)
        if not match.is_sparse and reading.order.max() >= len(reading.order):
            return False
        return (match.is_sparse and match.wrong.size > 2) or (loosely and match.digits >= FEWEST_DIGITS)

    if not any(map(is_credible, best.readings.values())):
        return given
    readings = {
        name: found
        if is_credible(found)
        else read_as_given(name, case.port.tables[name], case.tolerance(name, best.analysis))
        for name, found in best.readings.items()
    }
    return replace(best, readings=readings)


def _plainly_rotated(case: Case, best: Explanation) -> Explanation | None:
    """Square loadings alone, where the refits have ruled the other causes out."""
    analysis = case.reference.analysis
    if list(best.readings) != ["loadings"] or case.reference.rows() is None:
        return None
    found = case.read("loadings", analysis, (), rotate=True)
    if found is None or not found.match.exact or not found.is_plain_rotation:
        return None
    return Explanation(analysis, {"loadings": found})


def _other_count(n: int | None, analysis: Analysis) -> str | None:
    if n is None or analysis.n is None or n == analysis.n:
        return None
    return f"the port has {n} rows and the reference {analysis.n}"


def _other_shape(case: Case, best: Explanation) -> str | None:
    analysis, loadings = best.analysis, case.port.tables.get("loadings")
    if loadings is not None and analysis.p is not None and "loadings" not in best.found:
        count = max(loadings.values.shape)
        if count != analysis.p:
            return f"the port has {count} variables and the reference {analysis.p}"
    return _other_count(case.port.n if "scores" in best.found else case.n, analysis)


def _other_centre(case: Case, analysis: Analysis) -> str | None:
    ours, theirs = case.port.center, analysis.center
    if ours is None or theirs is None or len(ours) != len(theirs) or not analysis.centered:
        return None
    in_float64 = all(table.epsilon == EPSILON for table in case.port.tables.values())
    spread = analysis.sdev[0] * np.min(1.0 if analysis.scale is None else analysis.scale)
    slack = (1e-10 if in_float64 else 1e-4) * (np.abs(theirs).max() + spread)
    # A model fitted to centred data has lost the centre, and one fitted to unlabelled columns may have another order.
    if np.abs(ours).max() <= slack or np.abs(np.sort(ours) - np.sort(theirs)).max() <= slack:
        return None
    at = int(np.abs(ours - theirs).argmax())
    name = structure.variable_name(analysis, at)
    return f"the mean of {name} is {ours[at]:.10g} in the port and {theirs[at]:.10g} in the reference"
