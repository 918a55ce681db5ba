"""Ports made by the real scikit-learn, statsmodels and prince. Their causes follow from each library's manual."""

import numpy as np
import prince
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.multivariate.pca import PCA as StatsmodelsPCA

from tools.port_campaign.trial import Trial, random_setting


def _trial(family, model, setting, data, causes):
    causes = frozenset(code for code, holds in causes.items() if holds)
    return Trial(family, model, setting.reference, data, not causes, causes, False)


def _coin(rng, chance=0.5):
    return bool(rng.random() < chance)


def scikit_learn(rng, folder):
    shape = rng.choice(["plain", "plain", "plain", "tied", "collinear"])
    setting = random_setting(rng, shape)
    data, p = setting.data, setting.data.shape[1]
    scaled = setting.scaled != _coin(rng, 0.2)
    whiten, fewer_rows, shuffled = (shape == "plain" and _coin(rng, 0.15) for _ in range(3))
    pca = PCA(
        None if _coin(rng) else int(rng.integers(2, p + 1)), whiten=whiten, svd_solver=rng.choice(["auto", "full"])
    )
    model = make_pipeline(StandardScaler(), pca) if scaled else pca
    fitted = data.iloc[1:] if fewer_rows else data
    model.fit(np.roll(fitted.to_numpy(), 1, axis=1) if shuffled else fitted if _coin(rng) else fitted.to_numpy())
    given = data if _coin(rng) else None
    causes = {
        "scaling": scaled != setting.scaled,
        # Once the scaling is as the reference's: PCA divides by n - 1, and StandardScaler by n.
        "divisor": setting.ddof == 0 or (scaled and setting.scaled),
        "scores_scaled": whiten,
        "different_data": fewer_rows,
        "variable_order": shuffled,
    }
    return _trial("scikit-learn", model, setting, given, causes)


def inexact_scikit_learn(rng, folder):
    setting = random_setting(rng, columns=(14, 25))
    while setting.scaled or setting.ddof == 0:
        setting = random_setting(rng, columns=(14, 25))
    data, way = setting.data, rng.choice(["randomised", "uncentred", "float32", "float32 as float64"])
    if way == "randomised":
        model = PCA(3, svd_solver="randomized", n_oversamples=2, iterated_power=1, random_state=0).fit(data)
    elif way == "uncentred":
        model = TruncatedSVD(3, algorithm="arpack", random_state=0).fit(data)
    else:
        model = PCA(3, svd_solver="full").fit(data.astype(np.float32))
    if way == "float32 as float64":
        model = {"variances": model.explained_variance_.tolist(), "loadings": model.components_.T.astype(float)}
    causes = {"approximate": way in ("randomised", "float32 as float64"), "not_centred": way == "uncentred"}
    return _trial("scikit-learn, other solvers", model, setting, data if _coin(rng) else None, causes)


def statsmodels(rng, folder):
    setting = random_setting(rng)
    scaled, normalize = setting.scaled != _coin(rng, 0.2), _coin(rng)
    count = None if _coin(rng) else int(rng.integers(2, setting.data.shape[1] + 1))
    model = StatsmodelsPCA(
        setting.data, count, standardize=scaled, normalize=normalize, method=rng.choice(["svd", "eig"])
    )
    causes = {"scaling": scaled != setting.scaled, "divisor": True, "scores_scaled": normalize}
    return _trial("statsmodels", model, setting, setting.data if _coin(rng) else None, causes)


def prince_pca(rng, folder):
    setting = random_setting(rng)
    scaled, given = setting.scaled != _coin(rng, 0.2), setting.data if _coin(rng) else None
    count = int(rng.integers(2, setting.data.shape[1] + 1))
    model = prince.PCA(
        rescale_with_std=scaled, n_components=count, engine=rng.choice(["sklearn", "scipy"]), random_state=0
    )
    # Standardised on both sides, the variances are the same under either divisor, and only the scores tell.
    shows = not (scaled and setting.scaled) or given is not None
    causes = {"scaling": scaled != setting.scaled, "divisor": setting.ddof == 1 and shows}
    return _trial("prince", model.fit(setting.data), setting, given, causes)
