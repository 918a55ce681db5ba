"""Published figures (fixtures/README.md), and R's results converted to these programs' conventions."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import rcompat_pca as r
from tests.quirks import numbers_of
from tests.support import DATA, FIXTURES

FOUR_DECIMALS = {"atol": 5.1e-5, "rtol": 0}


def table(name, folder="matlab"):
    return pd.read_csv(FIXTURES / folder / f"{name}.csv")


hald, with_nan = table("hald-ingredients"), table("haldnan-input")


def test_pca():
    coeff, score, latent, tsquared, explained, mu = r.matlab.pca(hald)
    assert_allclose(coeff, table("hald-pca-coeff"), atol=1e-13)
    assert_allclose(score[:10], table("hald-pca-score-first10"), **FOUR_DECIMALS)
    assert_allclose(np.column_stack([latent, explained]), table("hald-pca-latent-explained"), **FOUR_DECIMALS)
    assert_allclose(tsquared, table("hald-pca-tsquared")["tsquared"], rtol=1e-12)
    assert_allclose(mu, hald.mean())


def test_num_components_trims_coeff_and_score_only():
    result = r.matlab.pca(hald, num_components=2)
    assert [np.shape(output) for output in result] == [(4, 2), (13, 2), (4,), (13,), (4,), (4,)]
    assert_allclose(result.tsquared, table("hald-pca-tsquared")["tsquared"], rtol=1e-12)


@pytest.mark.parametrize("weights", ["variance", 1 / hald.var()])
def test_variable_weights(weights):
    result = r.matlab.pca(hald, variable_weights=weights)
    assert_allclose(result.coeff, table("hald-varweights-wcoeff"), **FOUR_DECIMALS)
    assert_allclose(
        np.column_stack([result.latent, result.explained]), table("hald-varweights-latent-explained"), **FOUR_DECIMALS
    )


def test_row_weights_are_not_normalised():
    assert_allclose(r.matlab.pca(hald, weights=range(1, 14)).latent, [2770.76, 520.34, 66.98, 1.19], atol=0.0051)


def test_incomplete_rows_count_in_mu_and_score_nan():
    result = r.matlab.pca(with_nan)
    assert_allclose(result.coeff, table("haldnan-coeff"), atol=1e-13)
    assert_allclose(result.mu, table("haldnan-mu").iloc[0], rtol=1e-14)
    assert (np.isnan(result.tsquared) == with_nan.isna().any(axis=1)).all()


def test_pairwise_rows(iris):
    x = iris.iloc[:, :4].copy()
    x.iloc[[3, 70], 0] = x.iloc[[5, 120], 1] = np.nan
    assert_allclose(r.matlab.pca(x, rows="pairwise").latent, np.linalg.eigvalsh(x.cov())[::-1], rtol=1e-10)
    with pytest.raises(r.InputError, match="not positive semidefinite"):
        r.matlab.pca(with_nan, rows="pairwise")


def test_uncentred_divides_by_n():
    result = r.matlab.pca(hald, centered=False)
    assert_allclose(result.latent, np.linalg.svd(hald, compute_uv=False) ** 2 / 13)
    assert not result.mu.any()


def test_economy():
    assert r.matlab.pca(hald.head(3)).coeff.shape == r.matlab.princomp(hald.head(3), "econ").coeff.shape == (4, 2)
    full = r.matlab.pca(hald.head(3), economy=False)
    assert_allclose(full.coeff.T @ full.coeff, np.eye(4), atol=1e-14)
    assert not full.latent[2:].any() and not full.score[:, 2:].any()


def test_old_princomp_with_its_signs():
    assert_allclose(
        r.matlab.princomp(hald, signs=[-1, 1, 1, -1]).coeff, table("hald-old-princomp-coeff"), **FOUR_DECIMALS
    )


def test_pcacov():
    assert_allclose(r.matlab.pcacov(hald.cov()).coeff, table("hald-pca-coeff"), atol=1e-12)
    coeff, _, explained = r.matlab.pcacov(table("body-corr"), signs=[-1, 1, -1])
    assert_allclose(coeff[:, :3], table("body-published-coeff"), **FOUR_DECIMALS)
    assert_allclose(np.abs(coeff[:, 5]), table("body-published-pc6-abs")["PC6_abs"], **FOUR_DECIMALS)
    assert_allclose([explained[:3].sum(), *explained[3:]], table("body-published-percent")["percent"], **FOUR_DECIMALS)


@pytest.mark.parametrize("ndim", [1, 2, 3])
def test_pcares(ndim):
    residuals, reconstructed = r.matlab.pcares(hald, ndim)
    assert_allclose(residuals[0], table("hald-pcares-row1").set_index("ndim").loc[ndim], **FOUR_DECIMALS)
    assert_allclose(residuals + reconstructed, hald)


def test_barttest():
    ndim, prob, chisquare = r.matlab.barttest(hald)
    assert ndim == 4 and (prob < 1e-6).all()
    assert_allclose(chisquare, [101.856, 54.771, 31.305], atol=5.1e-4)


def test_results_print_as_labelled_tables():
    assert str(r.matlab.pca(hald)).splitlines()[:3] == [
        "coeff",
        "           PC1         PC2        PC3       PC4",
        "x1 -0.06779999 -0.64601829  0.5673145 0.5061796",
    ]


def test_provinces_against_r():
    latent, rotation = np.split(numbers_of("provinces"), [1], axis=1)
    rotation *= np.sign(rotation[np.abs(rotation).argmax(axis=0), range(8)])
    result = r.matlab.princomp(r.scale(pd.read_csv(DATA / "provinces.csv", index_col=0)))
    assert_allclose(result.latent, latent[:, 0], rtol=1e-11)
    assert_allclose(result.coeff, rotation, atol=1e-11)


@pytest.mark.parametrize("method", ["Covariance", "Correlation"])
def test_principal_components(method):
    scores = r.mathematica.principal_components(table("input", "mathematica"), method)
    assert_allclose(scores, table(f"scores-{method.lower()}", "mathematica"), rtol=5e-6)


def test_the_ellipse_turns_onto_its_long_axis():
    angles = 2 * np.pi * np.arange(1, 51) / 50
    scores = r.mathematica.principal_components(
        np.column_stack([8 * np.cos(angles + 3 * np.pi / 7) + 3, 6 * np.sin(angles)])
    )
    from_r = numbers_of("ellipse")
    assert_allclose(scores * np.sign(scores[0] * from_r[0]), from_r, atol=1e-12)


def test_scores_keep_the_shape_of_wide_input():
    scores = r.mathematica.principal_components(hald.head(2))
    assert scores.shape == np.asarray(scores).shape == (2, 4)
    assert not scores[:, 1:].any()
