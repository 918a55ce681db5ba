"""The R and Python code in a report prints what the report shows."""

import numpy as np
import pandas as pd
import pytest

import rcompat_pca as r
from tests.reporting.running import code_blocks, run_python, run_r, without_call
from tests.support import DATA

AWKWARD = ['a"); stop("x', "b`\\", "数学 $x", "d'\n```"]


def arrests():
    return pd.read_csv(DATA / "usarrests.csv", index_col=0)


def gaps():
    data = arrests()
    data.iloc[[2, 49], 1] = np.nan
    return data


def decathlon():
    return pd.read_csv(DATA / "decathlon.csv", index_col=0)


def awkward():
    return arrests().set_axis(AWKWARD, axis=1)


def moments():
    return arrests().cov()


IN_R = {
    "cor": (decathlon, lambda d: r.princomp(d.iloc[:, [3, 0, 5]], cor=True)),
    "flipped": (arrests, lambda d: r.princomp(d, signs=[1, -1], scores=False)),
    "unfixed": (arrests, lambda d: r.princomp(d, cor=True, fix_sign=False)),
    "formula": (gaps, lambda d: r.princomp("~ log(Rape) + . - Assault", data=d, subset=d["Murder"] > 3)),
    "omit": (gaps, lambda d: r.prcomp(d, scale=True, na_action="omit", signs=[-1])),
    "exclude": (gaps, lambda d: r.prcomp(d, na_action="exclude", rank=2)),
    "subset": (arrests, lambda d: r.prcomp(d, subset=d.index[30:5:-2], tol=0.1)),
    "vectors": (arrests, lambda d: r.prcomp(d, center=[1, 2, 3, 1 / 3], scale=d.std() * 2)),
    "uncentred": (arrests, lambda d: r.prcomp(d, center=False, scale=True)),
    "covmat": (moments, lambda d: r.princomp(covmat=d, cor=True)),
    "counted": (moments, lambda d: r.princomp(covmat={"cov": d, "n_obs": 50})),
    "awkward": (awkward, lambda d: r.prcomp(d, scale=True)),
    "awkward formula": (awkward, lambda d: r.prcomp("~ .", data=d.iloc[:, :3])),
    "roles": (
        decathlon,
        lambda d: r.PCA(d, ind_sup=["CLAY", "Nool"], quanti_sup=["Rank", "100m"], quali_sup="Competition", signs=[-1]),
    ),
    "weights": (arrests, lambda d: r.PCA(d, False, 3, row_w=np.arange(1, 51), col_w=[1, 2, 3, 0.5], graph=False)),
    "another call": (arrests, lambda d: r.prcomp(d, center=[1, 2, 3, 4], call="prcomp(d, subset = 1:3)")),
    "one axis": (arrests, lambda d: r.PCA(d, ncp=1)),
}
LIKE_R = {
    "matlab": (arrests, lambda d: r.matlab.pca(d, variable_weights="variance")),
    "matlab by variable": (arrests, lambda d: r.matlab.pca(d, variable_weights=[1, 2, 3, 4], signs=[-1])),
    "matlab wide": (lambda: arrests().iloc[:3], r.matlab.pca),
    "pcacov": (moments, r.matlab.pcacov),
    "mathematica": (arrests, lambda d: r.mathematica.principal_components(d, "Correlation")),
}
NOT_IN_R = {
    "pairwise": (gaps, lambda d: r.matlab.pca(d, rows="pairwise")),
    "matlab weights": (arrests, lambda d: r.matlab.pca(d, centered=False, weights=np.arange(1, 51))),
    "matlab padded": (lambda: arrests().iloc[:3], r.matlab.princomp),
}


def in_x(data, folder):
    data.to_csv(folder / "x.csv")
    return 'x <- read.csv("x.csv", row.names = 1, check.names = FALSE, stringsAsFactors = TRUE)\n'


@pytest.mark.parametrize("case", IN_R | LIKE_R | NOT_IN_R)
def test_the_python_code_prints_the_printouts(case):
    reading, fitting = (IN_R | LIKE_R | NOT_IN_R)[case]
    with r.options(digits=9):
        blocks = code_blocks(r.report(fitting(reading()), format="markdown", plots=False))
    assert without_call(run_python(blocks["python"], x=reading())) == without_call(blocks["text"])
    assert ("r" in blocks) == (case not in NOT_IN_R)


@pytest.mark.live_r
@pytest.mark.parametrize("case", IN_R)
def test_the_r_code_prints_the_printouts(case, tmp_path):
    reading, fitting = IN_R[case]
    with r.options(digits=6, width=90):
        blocks = code_blocks(r.report(fitting(reading()), format="markdown", plots=False))
    assert without_call(run_r(in_x(reading(), tmp_path) + blocks["r"], tmp_path)) == without_call(blocks["text"])


@pytest.mark.live_r
@pytest.mark.parametrize("case", LIKE_R)
def test_the_r_code_gives_another_programs_numbers(case, tmp_path):
    reading, fitting = LIKE_R[case]
    result = fitting(reading())
    solved = getattr(result, "fit", result).decomposition
    code = code_blocks(r.report(result, format="markdown", plots=False))["r"]
    ending = 'write.csv(rbind(fit$sdev, unclass(if (is.null(fit$rotation)) fit$loadings else fit$rotation)), "out.csv")'
    run_r(in_x(reading(), tmp_path) + code + ending, tmp_path)
    found = pd.read_csv(tmp_path / "out.csv", index_col=0)
    np.testing.assert_allclose(found, np.vstack([solved.sdev, solved.vectors]), rtol=1e-8)


def test_very_many_weights_are_asked_for_not_listed():
    data, weights = pd.DataFrame(np.random.default_rng(0).normal(size=(3000, 2)), columns=["a", "b"]), range(1, 3001)
    blocks = code_blocks(r.report(r.PCA(data, row_w=weights), format="markdown", plots=False))
    assert "# First set row_w" in blocks["r"]
    assert without_call(run_python(blocks["python"], x=data, row_w=weights)) == without_call(blocks["text"])


@pytest.mark.parametrize("options", [{"scale": True}, {"center": [1, 2, 3, 4], "scale": [4, 3, 2, 1]}])
def test_a_saved_fit_is_reproduced_without_its_call(tmp_path, options):
    r.write_fit(r.prcomp(arrests(), **options), tmp_path / "fit.rds")
    blocks = code_blocks(r.report(r.read_fit(tmp_path / "fit.rds"), format="markdown", plots=False))
    assert run_python(blocks["python"], x=arrests()) == blocks["text"]
