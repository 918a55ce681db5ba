"""The kinds of case. Each draws data, and pairs R's code with ours for a few printouts."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

import rcompat_pca as r
from tools.differential import rcode
from tools.differential.draw import ALPHABETS


class Printout(NamedTuple):
    code: str
    ours: Callable
    options: dict


class Case(NamedTuple):
    """`data` becomes `d` in R, and `setup` runs next. Only `computed` cases may be left out as noise."""

    data: str
    setup: str
    printouts: list[Printout]
    computed: bool = True


def printouts(draw, pairs, count=4):
    chosen = draw.positions(min(count, len(pairs)), len(pairs))
    return [Printout(*pairs[at], draw.print_options()) for at in chosen]


def vectors(draw):
    values = draw.numbers(draw.one_of(0, 1, 2, 9, 10, draw.integer(1, 40), draw.integer(1, 120)))
    if draw.chance(0.1):
        values = draw.rng.integers(-5, 10 ** draw.integer(1, 8), len(values))
    labels = [
        None if draw.chance(0.03) else label + draw.any_character() * draw.chance(0.2)
        for label in draw.labels(len(values))
    ]
    named = pd.Series(values, index=pd.Index(labels, dtype=object))
    digits = draw.integer(-3, 12)
    pairs = [("print(d)", lambda: values), (f"print(setNames(d, {rcode.strings(labels)}))", lambda: named)]
    if values.dtype.kind == "f":
        pairs += [
            (f"print(round(d, {digits}))", lambda: r.round(values, digits)),
            (f"print(signif(d, {abs(digits)}))", lambda: r.signif(values, abs(digits))),
        ]
    return Case(rcode.vector(values), "", [Printout(*pair, draw.print_options(22)) for pair in pairs], computed=False)


def matrices(draw):
    n, p = (
        draw.one_of(0, 1, 8, 9, 10, 99, *[draw.integer(1, 12)] * 6),
        draw.one_of(0, 1, 10, *[draw.integer(1, 12)] * 6),
    )
    table = pd.DataFrame(np.array([draw.numbers(n) for _ in range(p)]).reshape(p, n).T)
    if n and draw.chance(0.6):
        table.index = pd.Index(draw.labels(n), name=draw.labels(1)[0] if draw.chance(0.15) else None)
    if p and draw.chance(0.6):
        table.columns = pd.Index(draw.labels(p), name=draw.labels(1)[0] if draw.chance(0.15) else None)
    shown = [Printout("print(d)", lambda: table, draw.print_options(22)) for _ in range(3)]
    return Case(rcode.matrix(table), "", shown, computed=False)


def _data_name(draw):
    """Names of every length, to move the Call's line breaks."""
    return "d" + draw.one_of("x", "é") * draw.one_of(0, 0, draw.integer(1, 55))


def _base_r_input(draw, n, p):
    """The table, the start of R's call, and our keyword arguments."""
    name = _data_name(draw)
    if draw.chance(0.7):
        table = draw.values(n, p) if draw.chance(0.2) else draw.table(n, p)
        return table, name, name, {"x": table, "data_name": name}
    columns = [f"v{label}{at}" for at, label in enumerate(draw.labels(p + 1, ALPHABETS[:1]))]
    table = draw.table(n + 4, p + 1).set_axis(columns, axis=1)
    table[columns[0]] = table[columns[0]].abs() + 1
    table.iloc[draw.positions(2, n), draw.integer(0, p)] = r.NA
    formula = draw.one_of(
        "~ .", f"~ . - {columns[-1]}", f"~{draw.one_of('log', 'sqrt')}({columns[0]})+" + "+".join(columns[1:])
    )
    code, options = f"{formula}, data = {name}", {"x": formula, "data": table, "data_name": name}
    if draw.chance(0.2):
        code, options = f"{code}, subset = 2:{n + 4}", options | {"subset": list(table.index[1:])}
    if action := draw.one_of(None, "omit", "exclude"):
        code, options = f"{code}, na.action = na.{action}", options | {"na_action": action}
    return table, name, code, options


def _tuned(draw, function, **options):
    """Small blocks send small tables down the route that large ones take."""
    tuning = {"block_cells": draw.one_of(1, 16, 200, 1 << 17), "threads": draw.integer(1, 3)}

    @cache
    def fit():
        with r.tuning(**tuning):
            return function(**options)

    return fit


def _loadings_pair(draw, code, fit):
    options = draw.some(cutoff=draw.one_of(0, 0.05, 0.3, 0.5), digits=draw.integer(1, 6), sort=True)
    return f"print({code}{rcode.arguments(options)})", lambda: r.loadings(fit(), **options)


def princomp(draw):
    table, name, code, given = _base_r_input(draw, *draw.tall_shape())
    options = draw.some(0.6, cor=draw.chance(0.8)) | draw.some(0.15, scores=True, fix_sign=False)
    fit = _tuned(draw, r.princomp, **given, **options)
    shown = draw.some(0.6, loadings=True) | draw.some(cutoff=draw.one_of(0, 0.2, 0.4), digits=draw.integer(1, 5))
    pairs = [
        ("print(fit)", fit),
        (f"print(summary(fit){rcode.arguments(shown)})", lambda: r.summary(fit(), **shown)),
        _loadings_pair(draw, "loadings(fit)", fit),
        ("print(unclass(fit$loadings))", lambda: fit().loadings),
        ("print(fit$scores)", lambda: fit().scores),
        draw.one_of(
            *[
                (f"print(fit${field})", lambda field=field: getattr(fit(), field))
                for field in ("sdev", "center", "scale")
            ]
        ),
    ]
    if "data" not in given:
        new = table[::-1] if isinstance(table, np.ndarray) else table.iloc[:, ::-1]
        reverse = "d[nrow(d):1, , drop = FALSE]" if isinstance(table, np.ndarray) else "d[ncol(d):1]"
        pairs += [
            (f"print(predict(fit, {reverse}))", lambda: r.predict(fit(), new)),
            draw.one_of(("print(cor(d))", lambda: r.cor(table)), ("print(cov(d))", lambda: r.cov(table))),
        ]
    return Case(
        rcode.data(table), f"{name} <- d; fit <- princomp({code}{rcode.arguments(options)})", printouts(draw, pairs, 5)
    )


def covmat(draw):
    n, p = draw.tall_shape()
    matrix = draw.table(n, p).cov()
    options = draw.some(0.5, cor=True)
    after = draw.some(0.3, fix_sign=False)
    given, code = draw.one_of((matrix, "d"), ({"cov": matrix, "n_obs": n}, f"list(cov = d, n.obs = {n}L)"))
    fit = cache(lambda: r.princomp(covmat=given, data_name="s", **options, **after))
    pairs = [
        ("print(fit)", fit),
        ("print(summary(fit))", lambda: r.summary(fit())),
        _loadings_pair(draw, "loadings(fit)", fit),
    ]
    setup = f"s <- {code}; fit <- princomp(covmat = s{rcode.arguments(options | after)})"
    return Case(rcode.matrix(matrix), setup, printouts(draw, pairs))


def prcomp(draw):
    n, p = draw.tall_shape()
    is_wide = p > 3 and draw.chance(0.15)
    table, name, code, given = _base_r_input(draw, draw.integer(3, p) if is_wide else n, p)
    options = draw.some(0.5, scale=True) | draw.some(
        0.15, center=False, rank=draw.integer(1, p), tol=draw.one_of(0.01, 0.3)
    )
    if "data" not in given:
        options |= draw.some(
            0.1, center=[draw.integer(-9, 9) for _ in range(p)], scale=[draw.integer(1, 9) / 2 for _ in range(p)]
        )
    fit = _tuned(draw, r.prcomp, **given, **options)
    digits, normalize = draw.some(digits=draw.integer(1, 8)), draw.some(0.3, normalize=False)
    k = draw.integer(1, 4)
    first = f"fit$rotation[, seq_len(min({k}, ncol(fit$rotation))), drop = FALSE]"
    pairs = [
        ("print(fit)", fit),
        (f"print(summary(fit){rcode.arguments(digits)})", lambda: r.summary(fit(), **digits)),
        ("print(fit$x)", lambda: fit().x),
        ("print(fit$sdev)", lambda: fit().sdev),
        (
            f"print(varimax({first}{rcode.arguments(normalize)}))",
            lambda: r.varimax(fit().rotation.iloc[:, :k], **normalize),
        ),
    ]
    if "data" not in given:
        pairs.append(("print(predict(fit, d * 2))", lambda: r.predict(fit(), table * 2)))
    return Case(
        rcode.data(table), f"{name} <- d; fit <- prcomp({code}{rcode.arguments(options)})", printouts(draw, pairs)
    )


def _r_positions(positions):
    numbers = [at + 1 for at in positions]
    if len(numbers) > 1 and numbers == list(range(numbers[0], numbers[-1] + 1)):
        return f"{numbers[0]}:{numbers[-1]}"
    return str(numbers[0]) if len(numbers) == 1 else rcode.literal(numbers)


def _categories(draw, n, supplementary_rows):
    levels = draw.one_of(
        *[draw.labels(draw.integer(2, 4), ALPHABETS[:4])] * 4,
        ["u", "v", "w"],
        ["n", "y"],
        ["2", "x"],
        ["300", "1"],
        [4, 60],
        [False, True],
    )
    active = [at for at in range(n) if at not in supplementary_rows]
    codes = np.zeros(n, dtype=int)
    codes[active] = draw.rng.permutation(np.arange(len(active)) % len(levels))
    column = [levels[code] for code in codes]
    if isinstance(levels[0], str) and draw.chance(0.1):
        column[active[0]] = None
    return column


def factominer(draw):
    n, p = draw.integer(9, 40), draw.one_of(2, *[draw.integer(3, 12)] * 12, draw.integer(12, 45))
    n_quanti, n_quali = draw.one_of(0, 0, 1, 3), draw.one_of(0, 0, 1, 2)
    table = draw.table(n, p + n_quanti, ALPHABETS)
    ind_sup = draw.positions(draw.one_of(0, 0, 1, 3), n)
    if draw.chance(0.15):
        table.iloc[draw.positions(2, n), draw.integer(0, p - 1)] = r.NA
    quanti = list(table.columns[draw.positions(n_quanti, p + n_quanti)])
    quali = [f"group{at}" for at in range(n_quali)]
    for name in quali:
        table.insert(draw.integer(0, table.shape[1]), name, _categories(draw, n, ind_sup))
    name = _data_name(draw)
    options = draw.some(0.3, scale_unit=draw.chance(0.3), ncp=draw.integer(1, 7))
    code, setup = f"{name}{rcode.arguments(options)}", f"{name} <- d"
    for role, axis, labels in (
        ("ind_sup", 0, list(table.index[ind_sup])),
        ("quanti_sup", 1, quanti),
        ("quali_sup", 1, quali),
    ):
        if labels:
            options[role] = labels
            code += f", {role.replace('_', '.')} = {_r_positions(table.axes[axis].get_indexer(labels).tolist())}"
    row_w = draw.rng.integers(1, 6, n - len(ind_sup)) * draw.one_of(1.0, 1.0, 0.37, 0.01)
    for role, weights in draw.some(
        0.25, row_w=draw.one_of(row_w, row_w / row_w.sum()), col_w=draw.rng.uniform(0.2, 3, p)
    ).items():
        options[role], code, setup = (
            weights,
            f"{code}, {role.replace('_', '.')} = {role}",
            f"{setup}; {role} <- given({rcode.vector(weights)})",
        )
    fit = _tuned(draw, r.PCA, X=table, graph=False, data_name=name, **options)
    shown = draw.some(
        0.3,
        nb_dec=draw.integer(0, 5),
        nbelements=draw.one_of(1, 4, 20, np.inf),
        nbind=draw.integer(0, 15),
        ncp=draw.integer(1, 5),
        align_names=False,
    )
    described = {"axes": [1, 2][: options.get("ncp", 2)]} | draw.some(0.6, proba=draw.one_of(0.01, 0.3, 1))
    # FactoMineR gives an eta2 above 1 for categories coded as numbers: see docs/matching-r.md.
    eta2 = [] if any(table[name].dtype.kind == "i" for name in quali) else ["eta2"]
    groups = {"var": ("coord", "cor", "cos2", "contrib"), "ind": ("coord", "cos2", "contrib", "dist")}
    groups |= {"ind_sup": ("coord", "cos2", "dist")} if ind_sup else {}
    groups |= {"quanti_sup": ("coord", "cor", "cos2")} if quanti else {}
    groups |= {"quali_sup": ("coord", "cos2", "v_test", "dist", *eta2)} if quali else {}
    pairs = [
        (f"summary(fit{rcode.arguments(shown)})", lambda: r.summary(fit(), **shown)),
        ("summary(fit)", lambda: r.summary(fit())),
        (f"print(dimdesc(fit{rcode.arguments(described)}))", lambda: r.dimdesc(fit(), **described)),
        draw.one_of(
            ("print(fit$eig)", lambda: fit().eig),
            ("print(fit)", fit),
            ("print(predict(fit, d))", lambda: r.predict(fit(), table)),
        ),
    ]
    for group, fields in groups.items():
        field = draw.one_of(*fields)
        pairs.append(
            (f"print(fit${group}${field})".replace("_", "."), lambda g=group, f=field: getattr(getattr(fit(), g), f))
        )
    return Case(rcode.data(table), f"{setup}; fit <- FactoMineR::PCA({code}, graph = FALSE)", printouts(draw, pairs, 6))


def kable(draw):
    n, p = draw.integer(1, 8), draw.integer(1, 5)
    alphabets = (*ALPHABETS, "a|b<>&*_\\ ")
    is_matrix = draw.chance(0.3)
    columns = [
        draw.numbers(n)
        if is_matrix or draw.chance(0.6)
        else draw.one_of(draw.labels(n, alphabets), draw.rng.integers(0, 10**6, n), draw.rng.random(n) < 0.5)
        for _ in range(p)
    ]
    table = pd.DataFrame(dict(enumerate(columns)))
    table.columns = pd.RangeIndex(p) if is_matrix and draw.chance(0.4) else draw.labels(p, alphabets)
    if draw.chance(0.5):
        # A DataFrame is a data frame to kable, which treats a final backslash otherwise than in a matrix.
        table.index = draw.labels(n, ALPHABETS if is_matrix else alphabets)
    pairs = []
    for form in ("pipe", "simple", "html"):
        options = {"format": form} | draw.some(
            0.5, digits=draw.one_of(draw.integer(0, 5), [draw.integer(0, 4) for _ in range(p)])
        )
        options |= draw.some(
            0.15, caption=draw.labels(1, ALPHABETS)[0], align=[draw.one_of(*"lrc") for _ in range(p)], row_names=False
        )
        pairs.append(
            (f"print(knitr::kable(d{rcode.arguments(options)}))", lambda options=options: r.kable(table, **options))
        )
    return Case(rcode.matrix(table) if is_matrix else rcode.data(table), "", printouts(draw, pairs), computed=False)


KINDS = {kind.__name__: kind for kind in (vectors, matrices, princomp, covmat, prcomp, factominer, kable)}
