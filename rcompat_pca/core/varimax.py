"""Kaiser's varimax rotation, by the usual iteration of SVDs."""

from __future__ import annotations

import numpy as np

from rcompat_pca.model.arrays import Floats

MOST_ITERATIONS = 1000


def varimax_rotation(loadings: Floats, eps: float) -> Floats:
    """The rotation matrix. Like R, it stops once the criterion gains less than `eps`, short of convergence."""
    rotation: Floats = np.eye(loadings.shape[1])
    criterion = 0.0
    for _ in range(MOST_ITERATIONS):
        rotated = loadings @ rotation
        left, values, right = np.linalg.svd(loadings.T @ (rotated**3 - rotated * (rotated**2).mean(axis=0)))
        rotation = left @ right
        previous, criterion = criterion, float(values.sum())
        if criterion < previous * (1 + eps):
            break
    return rotation
