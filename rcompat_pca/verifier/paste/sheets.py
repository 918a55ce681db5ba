"""Every table of numbers that a fit can be printed as."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from rcompat_pca.analysis import descriptive, tables
from rcompat_pca.analysis.rotation import varimax
from rcompat_pca.dialects.factominer.result import FactoPCA
from rcompat_pca.model.arrays import Floats
from rcompat_pca.model.errors import InputError
from rcompat_pca.model.labelled import Matrix
from rcompat_pca.model.source import Table
from rcompat_pca.rprint.loadings import Loadings
from rcompat_pca.verifier.paste import factominer_sheets
from rcompat_pca.verifier.paste.models import LEAST_NOISE, Model, finder
from rcompat_pca.verifier.paste.recipes import prepared
from rcompat_pca.verifier.paste.sheet import (
    ONE_ROW,
    Kind,
    Sheet,
    by_component,
    listed,
    new_sheet,
)
from rcompat_pca.verifier.paste.words import FOOTER_ROWS, STATISTICS

SPECTRA = ("sdev", "proportions", "cumulative", "variances", "percent", "cumulative percent")


def sheet_of(model: Model, name: str) -> Sheet | None:
    """None if the fit has no such result. After a colon, a name gives the arguments: "varimax loadings:2"."""
    if name not in model.sheets:
        kind, *arguments = name.split(":", 1)
        try:
            model.sheets[name] = KINDS[kind].make(model, *arguments)
        except InputError:
            model.sheets[name] = None
    return model.sheets[name]


def _importance(model: Model) -> Sheet:
    sdev, shares, slack = model.solved.sdev, model.solved.shares, model.sdev_slack
    of_variances = slack * (2 * sdev + slack)
    of_shares = of_variances / (sdev**2).sum() + LEAST_NOISE * shares
    values = np.array([sdev, shares, shares.cumsum(), sdev**2, shares * 100, shares.cumsum() * 100])
    slacks = [slack, of_shares, of_shares.cumsum(), of_variances, of_shares * 100, of_shares.cumsum() * 100]
    places = {label: SPECTRA.index(quantity) for label, quantity in STATISTICS.items()}
    rows = finder(places.get, len(SPECTRA))
    return new_sheet(values, rows, model.components(len(sdev)), np.array(slacks), "r.summary({fit}).importance")


def _spectrum(name: str, code: str) -> Kind:
    def make(model: Model) -> Sheet:
        whole, row = sheet_of(model, "importance"), [SPECTRA.index(name)]
        assert whole is not None
        is_own = name == "sdev" and model.recipe.dialect != "factominer"
        return new_sheet(whole.values[row], ONE_ROW, whole.columns, whole.slack[row], "{fit}.sdev" if is_own else code)

    return Kind("one", "component", make)


def _of_variables(values_of: Callable[[Model], Floats], code: str, *, signed: bool = False) -> Kind:
    def make(model: Model) -> Sheet:
        values = values_of(model)
        is_factominer = model.recipe.dialect == "factominer"
        spelt = code.replace("{vectors}", _VECTORS[model.recipe.dialect])
        spelt = spelt.replace("{coord}", "{fit}.var.coord" if is_factominer else _COORDINATES[model.recipe.dialect])
        # FactoMineR's vector for a null component is noise.
        return by_component(model, values, model.variable_finder, spelt, signed, is_factominer and not signed)

    return Kind("variable", "component", make)


def _loadings(model: Model) -> Sheet:
    code = _VECTORS[model.recipe.dialect]
    vectors, axes = model.solved.vectors, np.arange(model.solved.kept)
    sheet = new_sheet(vectors, model.variable_finder, model.components(len(axes)), model.noise[axes], code, axes)
    return sheet._replace(ties=model.ties)


def _coordinates(model: Model) -> Floats:
    if isinstance(model.fit, FactoPCA):
        return model.fit.var.matrix("coord").values
    return model.solved.vectors * model.solved.sdev[: model.solved.kept]


def _scores(model: Model) -> Sheet:
    values = model.scored_fit.score_matrix().values
    code = {"princomp": "{fit}.scores", "prcomp": "{fit}.x"}.get(model.recipe.dialect, "{fit}.ind.coord")
    sheet = by_component(model, values, model.row_finder, code, signed=True)
    offset = 8 * LEAST_NOISE * model.solved.sdev[0] + 1e-15 * np.abs(model.solved.center / model.solved.scale).sum()
    return sheet._replace(slack=np.broadcast_to(sheet.slack[0] + offset, values.shape))


def _predicted(model: Model) -> Sheet | None:
    """The scores of all rows, where the fit left some out."""
    if model.recipe.rows is None or model.recipe.functions or model.recipe.standardised:
        return None
    rows = np.arange(len(model.table))
    new = prepared(model.table, model.recipe._replace(quanti_sup=(), quali_sup=()), rows)
    values = model.fit.project(new).load().to_matrix().values
    code = "r.predict({fit}, d)" + ".coord" * isinstance(model.fit, FactoPCA)
    return by_component(model, values, model.some_rows(rows), code, signed=True)


def _row_contributions(model: Model) -> Sheet:
    values, code = tables.contributions(model.scored_fit, "ind").values, "r.contributions({fit}, 'ind')"
    if model.recipe.dialect == "prcomp":
        # factoextra divides by n here, although prcomp's variances divide by n - 1.
        n = len(values)
        values, code = values * (n - 1) / n, f"({code} * {n - 1} / {n})"
    return by_component(model, values, model.row_finder, code, signed=False, is_ratio=True)


def _row_cos2(model: Model) -> Sheet:
    values = tables.cos2(model.scored_fit, "ind").values
    return by_component(model, values, model.row_finder, "r.cos2({fit}, 'ind')", signed=False)


def _among_scores(function: str) -> Kind:
    def make(model: Model) -> Sheet:
        scored = model.scored_fit.score_table()
        values = (descriptive.correlation if function == "cor" else descriptive.covariance)(scored).values
        finds = model.components(len(values))
        slack = 16 * (model.noise.max() if function == "cor" else model.sdev_slack[0] * model.solved.sdev[0])
        return new_sheet(values, finds, finds, slack, f"r.{function}(r.predict({{fit}}))")

    return Kind("component", "component", make)


def _among_variables(function: str) -> Kind:
    def make(model: Model) -> Sheet:
        values = (descriptive.correlation if function == "cor" else descriptive.covariance)(model.data).values
        slack = LEAST_NOISE * np.sqrt(np.outer(values.diagonal(), values.diagonal()))
        return new_sheet(values, model.variable_finder, model.variable_finder, slack, f"r.{function}({{data}})")

    return Kind("variable", "variable", make)


def _by_variable(field: str, factominer_field: str) -> Kind:
    def make(model: Model) -> Sheet:
        values = getattr(model.solved, field)
        values = values * np.sqrt(model.recipe.col_w or 1.0) if field == "scale" else values
        slack = LEAST_NOISE * (np.abs(values) + model.solved.spread * model.solved.scale)
        name = factominer_field if model.recipe.dialect == "factominer" else field
        return new_sheet(values[None], ONE_ROW, model.variable_finder, slack, f"{{fit}}.{name}")

    return Kind("one", "variable", make)


def _rotated(part: str) -> Kind:
    """The arguments are the sheet that was rotated, how many of its components, and whether to normalise."""

    def make(model: Model, arguments: str) -> Sheet | None:
        base, count, normalize = arguments.split(",")
        start = sheet_of(model, base)
        if start is None or not 1 < int(count) <= start.values.shape[1]:
            return None
        rotated = varimax(Table.of_matrix(start.values[:, : int(count)]), normalize == "True")
        values = rotated.rotation if part == "rotmat" else rotated.rotated.values
        options = "" if normalize == "True" else ", normalize=False"
        code = f"r.varimax({start.code}.iloc[:, :{count}]{options}).{part}"
        columns, slack = model.components(int(count)), 50 * model.noise[: int(count)].max() * np.abs(values).max()
        if part == "rotmat":
            return new_sheet(values, columns, columns, slack, code)
        return new_sheet(values, start.rows, columns, slack, code, np.arange(int(count)))

    return Kind("any", "component", make)


def _footer(model: Model, name: str) -> Sheet | None:
    if (above := sheet_of(model, name)) is None:
        return None
    values = Loadings(Matrix(above.values), digits=22).footer().values
    return new_sheet(values, listed(FOOTER_ROWS[: len(values)]), above.columns, 1e-9 * values, above.code)


_VECTORS = {"princomp": "{fit}.loadings", "prcomp": "{fit}.rotation", "factominer": "r.loadings({fit}).to_pandas()"}
_COORDINATES = {dialect: f"({code} * {{fit}}.sdev.to_numpy())" for dialect, code in _VECTORS.items()}
_EIGENVALUES = "r.eigenvalues({fit})"
# What a block with no heading may be, in the order tried.
BARE: dict[str, Kind] = {
    "sdev": _spectrum("sdev", f"({_EIGENVALUES}['eigenvalue'] ** 0.5)"),
    "variances": _spectrum("variances", f"{_EIGENVALUES}['eigenvalue']"),
    "proportions": _spectrum("proportions", f"({_EIGENVALUES}['variance.percent'] / 100)"),
    "cumulative": _spectrum("cumulative", f"({_EIGENVALUES}['cumulative.variance.percent'] / 100)"),
    "percent": _spectrum("percent", f"{_EIGENVALUES}['variance.percent']"),
    "cumulative percent": _spectrum("cumulative percent", f"{_EIGENVALUES}['cumulative.variance.percent']"),
    "importance": Kind("statistic", "component", _importance),
    "loadings": Kind("variable", "component", _loadings),
    "scores": Kind("row", "component", _scores),
    "center": _by_variable("center", "centre"),
    "scale": _by_variable("scale", "ecart_type"),
    "coordinates": _of_variables(_coordinates, "{coord}", signed=True),
    "correlations": _of_variables(lambda model: model.solved.correlations, "r.correlations({fit})", signed=True),
    "cos2 of variables": _of_variables(lambda model: model.solved.correlations**2, "r.cos2({fit})"),
    "contributions of variables": _of_variables(lambda model: model.solved.vectors**2 * 100, "r.contributions({fit})"),
    "squared loadings": _of_variables(lambda model: model.solved.vectors**2, "({vectors} ** 2)"),
    "squared coordinates": _of_variables(lambda model: _coordinates(model) ** 2, "({coord} ** 2)"),
    "cos2 of rows": Kind("row", "component", _row_cos2),
    "contributions of rows": Kind("row", "component", _row_contributions),
    "predicted scores": Kind("row", "component", _predicted),
    "cor matrix": _among_variables("cor"),
    "cov matrix": _among_variables("cov"),
    "correlations of scores": _among_scores("cor"),
    "covariances of scores": _among_scores("cov"),
    **factominer_sheets.BARE,
}
KINDS: dict[str, Kind] = {
    **BARE,
    "absolute loadings": _of_variables(lambda model: np.abs(model.solved.vectors), "{vectors}.abs()"),
    **factominer_sheets.DESCRIBED,
    "varimax": _rotated("loadings"),
    "rotmat": _rotated("rotmat"),
    "footer": Kind("any", "component", _footer),
}
