"""Components of a given covariance matrix, by the LAPACK routine that R's eigen() uses."""

from __future__ import annotations

import numpy as np

from rcompat_pca.model.arrays import EPSILON, Floats
from rcompat_pca.model.decomposition import Decomposition
from rcompat_pca.model.errors import InputError

LEAST_BIAS = 1e-9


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


@np.errstate(all="ignore")
def eigen_may_be_biased(exact: Decomposition) -> bool:
    """eigen() errs by up to EPSILON times the first variance, which matters beside a small variance or gap."""
    shares = exact.shares
    return bool(0 < -np.diff(shares, append=0).max() < shares[0] * EPSILON / LEAST_BIAS)


@np.errstate(all="ignore")
def with_bias_of_eigen(exact: Decomposition, covariance: Floats) -> Decomposition:
    """What eigen() gives, where it errs in the same way every time; otherwise the exact answer.

    Where columns differ in scale by 1e4 or more, dsyevr can miss the small components by a repeatable amount,
    which R prints on every machine. An error that moves when the matrix moves by an ulp is noise, and is not copied.
    """
    if not np.isfinite(covariance).all():
        return exact

    def as_solved(matrix: Floats) -> tuple[Floats, Floats]:
        values, vectors = eigen(matrix)
        return np.sqrt(values), vectors * np.copysign(1, np.einsum("ij,ij->j", vectors, exact.vectors))

    def gaps(first: tuple[Floats, Floats], second: tuple[Floats, Floats]) -> Floats:
        return np.maximum(np.abs(first[0] - second[0]) / exact.sdev, np.abs(first[1] - second[1]).max(axis=0))

    solved = as_solved(covariance)
    nudges = np.random.default_rng(0).integers(-3, 4, (4, *covariance.shape)) * EPSILON
    noise = np.max([gaps(solved, as_solved(covariance * (1 + nudge))) for nudge in nudges], axis=0)
    bias = gaps(solved, (exact.sdev, exact.vectors))
    if np.isfinite(noise).all() and (bias > np.maximum(4 * noise, LEAST_BIAS)).any():
        return exact._replace(sdev=solved[0], vectors=solved[1])
    return exact
