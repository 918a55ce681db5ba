"""What is fitted and printed, spelt both in R and in Python."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

import rcompat_pca as r


class Analysis(NamedTuple):
    """`python` is evaluated with `r`, `d` and the R call as `call`."""

    dialect: str
    r_code: str
    python: str
    scaled: bool
    p: int


class Show(NamedTuple):
    r_code: str
    python: str
    shows: str


SHOWS = {
    "princomp": [
        Show("fit", "fit", "call counts sdev"),
        Show("summary(fit)", "r.summary(fit)", "sdev"),
        Show("summary(fit, loadings = TRUE)", "r.summary(fit, loadings=True)", "sdev loadings blanks"),
        Show("loadings(fit)", "r.loadings(fit)", "loadings blanks"),
        Show("print(fit$loadings, cutoff = 0.3)", "r.loadings(fit, cutoff=0.3)", "loadings blanks"),
        Show("print(loadings(fit), digits = 4, sort = TRUE)", "r.loadings(fit, digits=4, sort=True)", "sorted"),
        Show("fit$sdev", "fit.sdev", "sdev"),
        Show("fit$scores", "fit.scores", "scores"),
        Show("round(head(fit$scores), 3)", "r.round(fit.scores.head(6), 3)", "scores"),
    ],
    "prcomp": [
        Show("fit", "fit", "counts sdev loadings"),
        Show("summary(fit)", "r.summary(fit)", "sdev"),
        Show("fit$rotation", "fit.rotation", "loadings"),
        Show("round(fit$rotation[, 1:2], 4)", "r.round(fit.rotation.iloc[:, :2], 4)", "two"),
        Show("fit$sdev", "fit.sdev.to_numpy()", "sdev"),
        Show("fit$sdev^2", "fit.sdev.to_numpy() ** 2", ""),
        Show("fit$center", "fit.center", ""),
        Show("head(fit$x)", "fit.x.head(6)", "scores"),
        Show("knitr::kable(fit$rotation, digits = 4)", "r.kable(fit.rotation, digits=4)", "loadings"),
        Show("varimax(fit$rotation[, 1:2])$loadings", "r.loadings(r.varimax(fit.rotation.iloc[:, :2]))", "varimax"),
    ],
    "factominer": [
        Show("summary(fit)", "r.summary(fit)", "call"),
        Show("summary(fit, ncp = 2, nbelements = 4)", "r.summary(fit, ncp=2, nbelements=4)", "call"),
        Show("fit$eig", "fit.eig", ""),
        Show("fit$var$coord", "fit.var.coord", "coordinates"),
        Show("round(fit$var$contrib, 3)", "r.round(fit.var.contrib, 3)", ""),
        Show("head(fit$ind$coord)", "fit.ind.coord.head(6)", "coordinates"),
        Show("dimdesc(fit, axes = 1:2)", "r.dimdesc(fit, axes=[1, 2])", ""),
    ],
}


def random_analysis(rng, table):
    dialect, scaled = str(rng.choice(list(SHOWS))), bool(rng.random() < 0.6)
    width, flag = table.shape[1] - 1, str(scaled).upper()
    p = width - 1 if width > 3 and rng.random() < 0.3 else width
    if dialect == "factominer":
        quanti = ("", "") if p == width else (f", quanti.sup = {width}", f", quanti_sup=[d.columns[{p}]]")
        r_code = f"PCA(X = d, scale.unit = {flag}{quanti[0]}, quali.sup = {width + 1}, graph = FALSE)"
        python = f"r.PCA(d, scale_unit={scaled}{quanti[1]}, quali_sup=['group'], call=call)"
    elif dialect == "princomp":
        r_code, python = f"princomp(x = d[, 1:{p}], cor = {flag})", f"r.princomp(d.iloc[:, :{p}], {scaled}, call=call)"
    else:
        r_code, python = f"prcomp(d[, 1:{p}], scale. = {flag})", f"r.prcomp(d.iloc[:, :{p}], scale={scaled})"
    return Analysis(dialect, r_code, python, scaled, p)


class Slip(NamedTuple):
    """A change to the fit before it is printed. It is seen only in a printout that `needs` what it changes.

    In `r_code`, {V} and {S} stand for the fit's loadings and scores. `python` takes them, the standard deviations
    and the decomposition, and gives the changed ones.
    """

    cause: str
    needs: str
    r_code: str
    python: object


SLIPS = [
    Slip(
        "sign", "loadings", "{V}[, 1] <- -{V}[, 1]; {S}[, 1] <- -{S}[, 1]", lambda V, S, s, _: (_flip(V), _flip(S), s)
    ),
    Slip("sign", "scores", "{V}[, 1] <- -{V}[, 1]; {S}[, 1] <- -{S}[, 1]", lambda V, S, s, _: (_flip(V), _flip(S), s)),
    Slip("inconsistent", "loadings+scores", "{S}[, 1] <- -{S}[, 1]", lambda V, S, s, _: (V, _flip(S), s)),
    Slip("divisor", "sdev", "fit$sdev <- fit$sdev * sqrt(nrow(d))", lambda V, S, s, _: (V, S, s * len(S) ** 0.5)),
    Slip("transposed", "loadings", "{V}[] <- t({V})", lambda V, S, s, _: (V.T, S, s)),
    Slip("loadings_scaled", "loadings", "{V}[] <- {V} %*% diag(fit$sdev)", lambda V, S, s, _: (V * s, S, s)),
    Slip("scores_scaled", "scores", "{S}[] <- {S} %*% diag(1 / fit$sdev)", lambda V, S, s, _: (V, S / s, s)),
    Slip("variable_order", "loadings", "{V}[1:2, ] <- {V}[2:1, ]", lambda V, S, s, _: (_swap(V.T).T, S, s)),
    Slip("component_order", "loadings", "{V}[, 1:2] <- {V}[, 2:1]", lambda V, S, s, _: (_swap(V), S, s)),
    Slip("rotated", "two", "{V}[, 1:2] <- varimax({V}[, 1:2])$loadings", lambda V, S, s, _: (_rotate(V), S, s)),
    Slip(
        "not_centred",
        "scores",
        "{S}[] <- sweep({S}, 2, (fit$center / if (isFALSE(fit$scale)) 1 else fit$scale) %*% {V}, '+')",
        lambda V, S, s, solved: (V, S + solved.center / solved.scale @ V, s),
    ),
]


def _flip(values):
    return values * [-1, *[1] * (values.shape[1] - 1)]


def _swap(values):
    return values[:, [1, 0, *range(2, values.shape[1])]]


def _rotate(vectors):
    return np.hstack([r.varimax(vectors[:, :2]).loadings.to_numpy(), vectors[:, 2:]])


def slip_in_r(slip, dialect):
    names = {"V": "fit$loadings", "S": "fit$scores"} if dialect == "princomp" else {"V": "fit$rotation", "S": "fit$x"}
    return slip.r_code.replace("{V}", names["V"]).replace("{S}", names["S"])


def slip_in_python(slip, fit):
    solved, scored = fit.decomposition, fit.score_table()
    vectors, scores, sdev = slip.python(solved.vectors, scored.numbers.to_array(), solved.sdev, solved)
    scored = replace(scored, numbers=type(scored.numbers)([np.array(scores)]))
    return replace(fit, decomposition=solved._replace(vectors=vectors, sdev=sdev), scored=scored)
