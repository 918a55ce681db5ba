"""Whether a port's numbers are R's, and if not, why."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from rcompat_pca.api.inputs import Data
from rcompat_pca.dialects.fit import as_fit
from rcompat_pca.model.errors import InputError
from rcompat_pca.verifier.verdict import Cause, Check, Status, Verdict, worst


def _tables(side: Any) -> dict[str, Any]:
    if isinstance(side, Mapping):
        return {name: np.asarray(table, dtype=float) for name, table in side.items()}
    fit = as_fit(side)
    solved = fit.decomposition
    tables = {"sdev": solved.sdev, "variances": solved.variances, "loadings": solved.vectors}
    return tables if fit.scored is None else {**tables, "scores": fit.score_matrix().values}


def compare(
    port: Any, reference: Any, data: Data = None, *, tol: float | None = None, strict_signs: bool = False
) -> Verdict:
    """Compare a port with a reference, cell by cell."""
    found, expected = _tables(port), _tables(as_fit(reference))
    checks, signs = [], None
    for name in (name for name in found if name in expected):
        ours, theirs, status = found[name], expected[name], "equal"
        if ours.shape != theirs.shape:
            checks.append(Check(name, "different", ours.size, ours.size))
            continue
        if ours.ndim == 2:
            signs = np.sign((ours * theirs).sum(axis=0)) if signs is None else signs
            ours, status = ours * signs, "equal" if (signs > 0).all() else "equal_up_to_sign"
        wrong = int((~(np.abs(ours - theirs) <= (tol or 1e-8) * np.abs(theirs).max(axis=0))).sum())
        result: Status = "different" if wrong or (strict_signs and status != "equal") else status  # type: ignore[assignment]
        checks.append(Check(name, result, ours.size, wrong))
    if not checks:
        raise InputError("the port holds none of sdev, variances, loadings and scores")
    flipped = signs is not None and (signs < 0).any()
    causes = (Cause("sign", "whole components are flipped", "multiply them by -1"),) if flipped else ()
    return Verdict(worst(check.status for check in checks), causes, tuple(checks))


def assert_matches(
    port: Any, reference: Any, data: Data = None, *, tol: float | None = None, strict_signs: bool = False
) -> Verdict:
    """`compare`, raising AssertionError with the diagnosis if the port differs."""
    __tracebackhide__ = True
    verdict = compare(port, reference, data, tol=tol, strict_signs=strict_signs)
    if not verdict.ok:
        raise AssertionError(f"the port does not match the reference: {verdict}")
    return verdict
