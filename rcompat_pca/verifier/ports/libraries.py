"""What each library calls its tables, and what to type in it. `X` is the data, and `pca` the fitted model."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple


class Library(NamedTuple):
    """`mends` holds a change to the fit itself, by the change that it makes.

    After such a change, the sums of squares of n rows are divided by `divisor(n)`. The columns are standardised with
    `scale_ddof`, or else as the reference's are.
    """

    names: Mapping[str, str]
    mends: Mapping[str, str]
    divisors: str = ""
    divisor: Callable[[int], int] | None = None
    scale_ddof: int | None = None


_ARRAYS = {
    "scale": "standardise the columns first: fit `(X - X.mean(axis=0)) / X.std(axis=0, ddof={ddof})`",
    "unscale": "fit `X` itself, without dividing the columns by anything",
    "centre": "subtract the column means first: fit `X - X.mean(axis=0)`",
    "uncentre": "decompose `X` without subtracting its means, or centre the reference too",
    "transpose": "give the data one row for each observation: fit `X.T` of what is fitted now",
    "exact": "in float64, take `np.linalg.svd(X - X.mean(axis=0), full_matrices=False)` and keep all its digits; "
    "or say what error you accept with tol=",
}
_SKLEARN = Library(
    {
        "variances": "pca.explained_variance_",
        "proportions": "pca.explained_variance_ratio_",
        "loadings": "pca.components_.T",
        "scores": "pca.transform(X)",
    },
    {
        **_ARRAYS,
        "scale": "standardise first: `PCA().fit((X - X.mean(axis=0)) / X.std(axis=0, ddof={ddof}))`",
        "unscale": "drop the scaler: `PCA().fit(X)`",
        "centre": "TruncatedSVD does not centre: use `PCA().fit(X)`",
        "uncentre": "PCA always centres: use `TruncatedSVD(X.shape[1]).fit(X)`, or centre the reference too",
        "transpose": "give the data one row for each observation: `PCA().fit(X.T)` of what is fitted now",
        "exact": 'use the exact solver on float64: `PCA(svd_solver="full").fit(X.astype(float))`; '
        "or say what error you accept with tol=",
        "unwhiten": "turn whitening off: `PCA(whiten=False).fit(X)`",
    },
    "PCA divides by n - 1",
    lambda n: n - 1,
)
LIBRARIES = {
    "tables": Library({}, _ARRAYS),
    "scikit-learn": _SKLEARN,
    "scikit-learn after StandardScaler": _SKLEARN._replace(divisors="StandardScaler divides by n, PCA by n - 1"),
    "TruncatedSVD": _SKLEARN._replace(divisors="TruncatedSVD divides by n"),
    "statsmodels": Library(
        {"variances": "pca.eigenvals", "loadings": "pca.loadings", "scores": "pca.factors"},
        {
            **_ARRAYS,
            "scale": "standardise: `PCA(X, standardize=True)`",
            "unscale": "do not standardise: `PCA(X, standardize=False)`",
            "centre": "centre: `PCA(X, standardize=False, demean=True)`",
            "uncentre": "do not centre: `PCA(X, standardize=False, demean=False)`",
            "exact": 'use the exact solver: `PCA(X, method="svd")`; or say what error you accept with tol=',
            "unwhiten": "keep the scores' own scale: `PCA(X, normalize=False)`",
        },
        "statsmodels' eigenvals are sums of squares, divided by nothing",
        lambda _: 1,
        scale_ddof=0,
    ),
    "prince": Library(
        {"variances": "pca.eigenvalues_", "loadings": "pca.svd_.V.T", "scores": "pca.transform(X)"},
        {
            **_ARRAYS,
            "scale": "standardise: `prince.PCA(rescale_with_std=True).fit(X)`",
            "unscale": "do not standardise: `prince.PCA(rescale_with_std=False).fit(X)`",
            "centre": "centre: `prince.PCA(rescale_with_mean=True).fit(X)`",
            "uncentre": "do not centre: `prince.PCA(rescale_with_mean=False).fit(X)`",
            "exact": 'use the exact solver: `prince.PCA(engine="scipy").fit(X)`; '
            "or say what error you accept with tol=",
        },
        "prince divides by n",
        lambda n: n,
        scale_ddof=0,
    ),
    "rcompat_pca": Library(
        {},
        {
            **_ARRAYS,
            "scale": "fit with cor=True (princomp), scale=True (prcomp) or scale_unit=True (PCA)",
            "unscale": "fit with cor=False (princomp), scale=False (prcomp) or scale_unit=False (PCA)",
            "centre": "fit with center=True",
            "uncentre": "fit with prcomp and center=False",
        },
        "princomp and FactoMineR divide by n; prcomp, MATLAB and Mathematica by n - 1",
    ),
}
