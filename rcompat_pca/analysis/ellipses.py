"""Ellipses around a group of points, as factoextra and FactoMineR draw them."""

from __future__ import annotations

import math
from typing import Literal, get_args

import numpy as np

from rcompat_pca.model.arrays import Floats
from rcompat_pca.model.errors import InputError

Kind = Literal["concentration", "confidence"]
FEWEST_POINTS = 3
_CORNERS = 120


def ellipse_outline(points: Floats, kind: Kind, level: float) -> Floats | None:
    """The corners of an outline, or None for too few points. As in R, row weights play no part.

    "concentration" holds `level` of a normal population, and "confidence" covers its mean with that probability.
    """
    if kind not in get_args(Kind):
        raise InputError(f"ellipse must be 'concentration' or 'confidence', not {kind!r}")
    if not 0 < level < 1:
        raise InputError(f"level must lie between 0 and 1, as 0.95 does, not {level}")
    n = len(points)
    if n < FEWEST_POINTS:
        return None
    # With two degrees of freedom both quantiles have closed forms: qchisq(level, 2), and 2 * qf(level, 2, n - 1).
    chi_square = -2 * math.log1p(-level)
    squared_radius = chi_square / n if kind == "confidence" else (n - 1) * math.expm1(chi_square / (n - 1))
    variances, directions = np.linalg.eigh(np.cov(points.T))
    root = directions * np.sqrt(variances.clip(min=0) * squared_radius) @ directions.T
    angles = np.linspace(0, 2 * np.pi, _CORNERS, endpoint=False)
    outline: Floats = points.mean(axis=0) + np.column_stack([np.cos(angles), np.sin(angles)]) @ root
    return outline
