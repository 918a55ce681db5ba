"""Components of a given covariance matrix, by the LAPACK routine that R's eigen() uses."""

from __future__ import annotations

import numpy as np

from rcompat_pca.model.arrays import EPSILON, Floats
from rcompat_pca.model.decomposition import Decomposition
from rcompat_pca.model.errors import InputError


def eigen(matrix: Floats) -> tuple[Floats, Floats]:
    """Eigenvalues, largest first, and their vectors with R's signs (dsyevr; numpy's dsyevd has others)."""
    from scipy.linalg import eigh

    values, vectors = eigh(matrix, lower=True, driver="evr")
    return values[::-1].copy(), vectors[:, ::-1].copy()


def decompose_covariance(covariance: Floats, *, scale: bool) -> Decomposition:
    """Of a finite symmetric matrix. A variable with no variance is left unscaled."""
    p = len(covariance)
    deviations = np.sqrt(covariance.diagonal().clip(min=0))
    units = np.where(deviations > 0, deviations, 1.0)
    correlation = covariance / np.outer(units, units)
    values, vectors = eigen(correlation if scale else covariance)
    equilibrated = np.linalg.eigvalsh(correlation)
    noise = 4 * p * EPSILON * max(equilibrated[-1], 0.0)
    # princomp: beside an eigenvalue of 1, -1e-15 is rounding and -1e-14 is an error.
    if values[-1] < -9 * EPSILON * max(values[0], 0.0) and equilibrated[0] < -noise:
        raise InputError(
            f"covariance matrix is not non-negative definite: its smallest eigenvalue is {values[-1]:.3g}. "
            "Check it for a mistyped cell, or compute it from complete rows"
        )
    values[int((equilibrated > noise).sum()) :] = 0.0
    divided_by = units if scale else np.ones(p)
    sdev = np.sqrt(values.clip(min=0))
    return Decomposition(sdev, vectors, np.full(p, np.nan), divided_by, deviations / divided_by, None, None)
