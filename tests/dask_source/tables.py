from itertools import accumulate, pairwise

import numpy as np

import rcompat_pca as r


def correlated(n, p, seed=0):
    random = np.random.default_rng(seed)
    return random.normal(size=(n, p)) @ random.normal(size=(p, p))


def ill_conditioned(n, p):
    """Centred data of condition 1e7, and its singular values."""
    random = np.random.default_rng(1)
    left = np.linalg.qr(np.column_stack([np.ones(n), random.normal(size=(n, p))]))[0][:, 1:]
    singular_values = np.logspace(0, -7, p)
    return left * singular_values @ np.linalg.qr(random.normal(size=(p, p)))[0], singular_values


def frame_of(frame, lengths):
    """A Dask frame that does not know how long its partitions are."""
    import dask
    import dask.dataframe as dd

    parts = [dask.delayed(frame.iloc[start:stop]) for start, stop in pairwise([0, *accumulate(lengths)])]
    return dd.from_delayed(parts, meta=frame.iloc[:0])


def printouts(data, **options):
    fits = r.princomp(data, cor=True, data_name="d", **options), r.prcomp(data, **options)
    return [
        r.text(shown, digits=5) for fit in fits for shown in (fit, r.summary(fit), r.loadings(fit), fit.score_matrix())
    ]
