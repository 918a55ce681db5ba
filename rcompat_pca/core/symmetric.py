"""Components of a given covariance matrix, by the LAPACK routine that R's eigen() uses."""

from __future__ import annotations

import numpy as np

from rcompat_pca.model.arrays import EPSILON, Floats
from rcompat_pca.model.decomposition import Decomposition
from rcompat_pca.model.errors import InputError

# Smaller biases are not copied. Small loadings print with many decimals, so the vectors' bound is the finer one.
LEAST_SDEV_BIAS = 1e-9
LEAST_VECTOR_BIAS = 1e-11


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
    """On columns of very unlike scale, eigen() errs by up to EPSILON times the first variance over the least gap."""
    shares = exact.shares
    least_gap = -np.diff(shares, append=0).max()
    return bool(exact.spread.max() > 500 * exact.spread.min() and 0 < least_gap < shares[0] * EPSILON * 1e10)


@np.errstate(all="ignore")
def with_bias_of_eigen(exact: Decomposition, covariance: Floats) -> Decomposition:
    """What eigen() gives, where it errs in the same way every time; otherwise the exact answer.

    dsyevr can miss the small components by a repeatable amount, which R then prints.
    An error that moves when the matrix moves by an ulp is noise, and is not copied.
    """
    if not np.isfinite(covariance).all():
        return exact
    nudges = np.random.default_rng(0).integers(-1, 2, (6, *covariance.shape)) * EPSILON
    values, vectors = (
        np.array(each) for each in zip(*(eigen(covariance * (1 + x)) for x in (0, *nudges)), strict=True)
    )
    vectors *= np.copysign(1, np.einsum("tij,ij->tj", vectors, exact.vectors))[:, None]

    def is_biased(errors: Floats, least: float) -> bool:
        # One nudge may send dsyevr down another path, which says little about the usual one.
        noise = np.sort(np.abs(errors - errors[0]), axis=0)[-2]
        return bool(np.isfinite(noise).all() and (np.abs(errors[0]) > np.maximum(4 * noise, least)).any())

    if is_biased(np.sqrt(values) / exact.sdev - 1, LEAST_SDEV_BIAS):
        return exact._replace(sdev=np.sqrt(values[0]), vectors=vectors[0])
    # Vectors that move no score by more than this are as good as the exact ones, and nearer to R's.
    moves = exact.sdev[:, None] * (exact.vectors.T @ (vectors[0] - exact.vectors)) / exact.sdev
    if np.abs(moves).max() < LEAST_SDEV_BIAS or is_biased(vectors - exact.vectors, LEAST_VECTOR_BIAS):
        return exact._replace(vectors=vectors[0])
    return exact
