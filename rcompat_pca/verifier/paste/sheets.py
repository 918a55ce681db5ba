"""Every table of numbers that a fit can be printed as."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from rcompat_pca.analysis import descriptive, tables
from rcompat_pca.analysis.rotation import varimax
from rcompat_pca.dialects.factominer.result import FactoPCA
from rcompat_pca.dialects.factominer.summary import FactoSummary
from rcompat_pca.model.arrays import Floats, Ints
from rcompat_pca.model.errors import InputError
from rcompat_pca.model.labelled import Matrix, label_texts
from rcompat_pca.model.source import Table
from rcompat_pca.rprint.loadings import Loadings
from rcompat_pca.verifier.paste.models import LEAST_NOISE, Finder, Model, component_place, finder
from rcompat_pca.verifier.paste.names import spellings
from rcompat_pca.verifier.paste.recipes import prepared
from rcompat_pca.verifier.paste.words import DESCRIPTIONS, FOOTER_ROWS, SECTIONS, STATISTICS

UNSIGNED = -1
SPECTRA = ("sdev", "proportions", "cumulative", "variances", "percent", "cumulative percent")


class Sheet(NamedTuple):
    """The true values of one result, and how to find printed labels in it.

    `slack` is the error that R's arithmetic may leave in each value, and `axes` the component whose sign it follows.
    `ties` gives, for each run of tied components, the columns that they may be any rotation of. `code` is the Python
    for the result, with {fit} and {data} to fill in.
    """

    values: Floats
    rows: Finder
    columns: Finder
    slack: Floats
    axes: Ints
    code: str
    ties: Sequence[tuple[Ints, Floats]] = ()

    def transposed(self) -> Sheet:
        return Sheet(self.values.T, self.columns, self.rows, self.slack.T, self.axes.T, f"{self.code}.T")


class Kind(NamedTuple):
    """What labels a sheet's rows and its columns, and how to make it."""

    rows: str
    columns: str
    make: Callable[..., Sheet | None]


def sheet_of(model: Model, name: str) -> Sheet | None:
    """None if the fit has no such result. After a colon, a name gives the arguments: "varimax loadings:2"."""
    if name not in model.sheets:
        kind, *arguments = name.split(":", 1)
        try:
            model.sheets[name] = KINDS[kind].make(model, *arguments)
        except InputError:
            model.sheets[name] = None
    return model.sheets[name]


def _sheet(values: Floats, rows: Finder, columns: Finder, slack: object, code: str, axes: object = UNSIGNED) -> Sheet:
    shape = values.shape
    return Sheet(values, rows, columns, np.broadcast_to(slack, shape), np.broadcast_to(axes, shape), code)  # type: ignore[call-overload]


def _listed(labels: Sequence[str | None]) -> Finder:
    return finder(spellings(labels).get, len(labels))


_ONE = finder(lambda _: None, 1)


def _importance(model: Model) -> Sheet:
    sdev, shares, slack = model.solved.sdev, model.solved.shares, model.sdev_slack
    of_variances = slack * (2 * sdev + slack)
    of_shares = of_variances / (sdev**2).sum() + LEAST_NOISE * shares
    values = np.array([sdev, shares, shares.cumsum(), sdev**2, shares * 100, shares.cumsum() * 100])
    slacks = [slack, of_shares, of_shares.cumsum(), of_variances, of_shares * 100, of_shares.cumsum() * 100]
    places = {label: SPECTRA.index(quantity) for label, quantity in STATISTICS.items()}
    rows = finder(places.get, len(SPECTRA))
    return _sheet(values, rows, model.components(len(sdev)), np.array(slacks), "r.summary({fit}).importance")


def _spectrum(name: str, code: str) -> Kind:
    def make(model: Model) -> Sheet:
        whole, row = sheet_of(model, "importance"), [SPECTRA.index(name)]
        assert whole is not None
        is_own = name == "sdev" and model.recipe.dialect != "factominer"
        return _sheet(whole.values[row], _ONE, whole.columns, whole.slack[row], "{fit}.sdev" if is_own else code)

    return Kind("one", "component", make)


def _slack(model: Model, values: Floats, axes: Ints, is_ratio: bool) -> Floats:
    """A ratio to a null component's variance is noise, so anything goes there."""
    sizes = np.fmax.reduce(np.abs(values), axis=0, initial=0.0)
    floor = np.where(model.solved.sdev[axes] > 0, 0.0, np.inf if is_ratio else model.sdev_slack[axes] * 30)
    return np.asarray(4 * model.noise[axes] * sizes + floor)


def _by_component(model: Model, values: Floats, rows: Finder, code: str, signed: bool, is_ratio: bool = False) -> Sheet:
    axes = np.arange(values.shape[1])
    slack = _slack(model, values, axes, is_ratio)
    return _sheet(values, rows, model.components(len(axes)), slack, code, axes if signed else UNSIGNED)


def _of_variables(values_of: Callable[[Model], Floats], code: str, *, signed: bool = False) -> Kind:
    def make(model: Model) -> Sheet:
        values = values_of(model)
        is_factominer = model.recipe.dialect == "factominer"
        spelt = code.replace("{vectors}", _VECTORS[model.recipe.dialect])
        spelt = spelt.replace("{coord}", "{fit}.var.coord" if is_factominer else _COORDINATES[model.recipe.dialect])
        # FactoMineR's vector for a null component is noise.
        sheet = _by_component(model, values, model.variable_finder, spelt, signed, is_factominer and not signed)
        ties = [(group, values[:, group]) for group, _ in model.ties if model.solved.sdev[group[0]]]
        return sheet._replace(ties=ties) if signed else sheet

    return Kind("variable", "component", make)


def _loadings(model: Model) -> Sheet:
    code = _VECTORS[model.recipe.dialect]
    vectors, axes = model.solved.vectors, np.arange(model.solved.kept)
    sheet = _sheet(vectors, model.variable_finder, model.components(len(axes)), model.noise[axes], code, axes)
    return sheet._replace(ties=model.ties)


def _coordinates(model: Model) -> Floats:
    if isinstance(model.fit, FactoPCA):
        return model.fit.var.matrix("coord").values
    return model.solved.vectors * model.solved.sdev[: model.solved.kept]


def _scores(model: Model) -> Sheet:
    values = model.scored_fit.score_matrix().values
    code = {"princomp": "{fit}.scores", "prcomp": "{fit}.x"}.get(model.recipe.dialect, "{fit}.ind.coord")
    sheet = _by_component(model, values, model.row_finder, code, signed=True)
    offset = 8 * LEAST_NOISE * model.solved.sdev[0] + 1e-15 * np.abs(model.solved.center / model.solved.scale).sum()
    ties = [(group, values[:, group]) for group, _ in model.ties if model.solved.sdev[group[0]]]
    return sheet._replace(slack=np.broadcast_to(sheet.slack[0] + offset, values.shape), ties=ties)


def _predicted(model: Model) -> Sheet | None:
    """The scores of all rows, where the fit left some out."""
    if model.recipe.rows is None or model.recipe.functions or model.recipe.standardised:
        return None
    rows = np.arange(len(model.table))
    new = prepared(model.table, model.recipe._replace(quanti_sup=(), quali_sup=()), rows)
    values = model.fit.project(new).load().to_matrix().values
    code = "r.predict({fit}, d)" + ".coord" * isinstance(model.fit, FactoPCA)
    return _by_component(model, values, model.some_rows(rows), code, signed=True)


def _row_contributions(model: Model) -> Sheet:
    values, code = tables.contributions(model.scored_fit, "ind").values, "r.contributions({fit}, 'ind')"
    if model.recipe.dialect == "prcomp":
        # factoextra divides by n here, although prcomp's variances divide by n - 1.
        n = len(values)
        values, code = values * (n - 1) / n, f"({code} * {n - 1} / {n})"
    return _by_component(model, values, model.row_finder, code, signed=False, is_ratio=True)


def _row_cos2(model: Model) -> Sheet:
    values = tables.cos2(model.scored_fit, "ind").values
    return _by_component(model, values, model.row_finder, "r.cos2({fit}, 'ind')", signed=False)


def _among_scores(function: str) -> Kind:
    def make(model: Model) -> Sheet:
        scored = model.scored_fit.score_table()
        values = (descriptive.correlation if function == "cor" else descriptive.covariance)(scored).values
        finds, slack = model.components(len(values)), 16 * model.noise.max() * np.nanmax(np.abs(values), initial=0)
        return _sheet(values, finds, finds, slack, f"r.{function}(r.predict({{fit}}))")

    return Kind("component", "component", make)


def _among_variables(function: str) -> Kind:
    def make(model: Model) -> Sheet:
        values = (descriptive.correlation if function == "cor" else descriptive.covariance)(model.data).values
        slack = LEAST_NOISE * np.sqrt(np.outer(values.diagonal(), values.diagonal()))
        return _sheet(values, model.variable_finder, model.variable_finder, slack, f"r.{function}({{data}})")

    return Kind("variable", "variable", make)


def _by_variable(field: str, factominer_field: str) -> Kind:
    def make(model: Model) -> Sheet:
        values = getattr(model.solved, field)
        values = values * np.sqrt(model.recipe.col_w or 1.0) if field == "scale" else values
        slack = LEAST_NOISE * (np.abs(values) + model.solved.spread * model.solved.scale)
        name = factominer_field if model.recipe.dialect == "factominer" else field
        return _sheet(values[None], _ONE, model.variable_finder, slack, f"{{fit}}.{name}")

    return Kind("one", "variable", make)


def _group_rows(model: Model, group: str, matrix: Matrix) -> Finder:
    if group == "var":
        return model.variable_finder
    if group == "ind":
        return model.row_finder
    if group == "ind_sup":
        return model.some_rows(np.array(sorted(model.recipe.ind_sup)))
    if group == "quanti_sup":
        return model.columns(model.recipe.quanti_sup)
    return _listed(label_texts(matrix.rows or ()))


def _of_group(group: str, part: str, rows: str) -> Kind:
    def make(model: Model) -> Sheet | None:
        if (results := getattr(model.fit, group, None)) is None:
            return None
        matrix, code = results.matrix(part), f"{{fit}}.{group}.{part.replace('.', '_')}"
        finds = model.columns(model.recipe.quali_sup) if part == "eta2" else _group_rows(model, group, matrix)
        if part == "dist":
            return _sheet(matrix.values.T, _ONE, finds, LEAST_NOISE * 8 * matrix.values.max(), code)
        is_ratio = group == "quanti_sup" or part in ("v.test", "eta2")
        return _by_component(model, matrix.values, finds, code, part in ("coord", "cor", "v.test"), is_ratio)

    return Kind("one", rows, make) if part == "dist" else Kind(rows, "component", make)


def _section(name: str, group: str, rows: str) -> Kind:
    def make(model: Model) -> Sheet | None:
        if not isinstance(model.fit, FactoPCA) or getattr(model.fit, group) is None:
            return None
        present = [other for other, (its_group, _) in _GROUPS.items() if getattr(model.fit, its_group) is not None]
        sections = FactoSummary(model.fit, nbelements=np.inf, ncp=np.inf).sections()
        matrix = next(section.table for other, section in zip(present, sections, strict=True) if other == name)
        heads = [str(head) for head in label_texts(matrix.columns or ())]
        axes = (np.cumsum([head.startswith("Dim") for head in heads]) - 1).clip(0)
        places = {
            (head.partition(".")[0], int(axis)): at for at, (head, axis) in enumerate(zip(heads, axes, strict=True))
        }

        def lookup(label: str) -> int | None:
            head, _, axis = label.rpartition(" ")
            place = 0 if label == "Dist" else component_place(axis)
            return places.get(((head or axis).partition(".")[0], -1 if place is None else place))

        is_ratio = np.array([head == "v.test" or head == "ctr" for head in heads])
        slack = np.where(
            is_ratio | (group == "quanti_sup"), *(_slack(model, matrix.values, axes, r) for r in (True, False))
        )
        signed = np.where([head.startswith(("Dim", "v.")) for head in heads], axes, UNSIGNED)
        finds = _group_rows(model, group, matrix)
        return _sheet(matrix.values, finds, finder(lookup, len(heads)), slack, "r.summary({fit})", signed)

    return Kind(rows, "section", make)


def _description(kind: str) -> Kind:
    def make(model: Model, axis: str) -> Sheet | None:
        from rcompat_pca.dialects.factominer.dimdesc import describe_axes

        if not isinstance(model.fit, FactoPCA):
            return None
        described = describe_axes(model.fit, [int(axis)], proba=1.0)[int(axis)]
        if kind not in described.parts:
            return None
        matrix, noise = described.matrix(kind), 8 * model.noise[int(axis) - 1]
        labels, (measures, p_values) = label_texts(matrix.rows or ()), matrix.values.T
        # Near a correlation of 1, a p-value magnifies its rounding error.
        nearness = np.maximum(1 - measures**2, 1e-16) if kind != "category" else 1e-3
        slack = np.column_stack(
            [np.abs(measures) * noise + noise, p_values * (1e-11 + noise * len(model.rows) / nearness / 50) + 1e-300]
        )
        head = next(head for head, its_kind in DESCRIPTIONS.items() if its_kind == kind)
        axes = [UNSIGNED if kind == "quali" else int(axis) - 1, UNSIGNED]
        code = f"r.dimdesc({{fit}}, axes={axis})[{axis}].{kind}"
        # Older releases name a category without its variable.
        levels = [label and (label.partition("=")[2] or label) for label in labels] if kind == "category" else []
        rows = finder((spellings(levels) | spellings(labels)).get, len(labels))
        return _sheet(matrix.values, rows, _listed([head, "p.value"]), slack, code, axes)

    return Kind("any", "any", make)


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
            return _sheet(values, columns, columns, slack, code)
        return _sheet(values, start.rows, columns, slack, code, np.arange(int(count)))

    return Kind("any", "component", make)


def _footer(model: Model, name: str) -> Sheet | None:
    if (above := sheet_of(model, name)) is None:
        return None
    values = Loadings(Matrix(above.values), digits=22).footer().values
    return _sheet(values, _listed(FOOTER_ROWS[: len(values)]), above.columns, 1e-9 * values, above.code)


_VECTORS = {"princomp": "{fit}.loadings", "prcomp": "{fit}.rotation", "factominer": "r.loadings({fit}).to_pandas()"}
_COORDINATES = {dialect: f"({code} * {{fit}}.sdev.to_numpy())" for dialect, code in _VECTORS.items()}
_EIGENVALUES = "r.eigenvalues({fit})"
_GROUPS = dict(
    zip(
        SECTIONS,
        [
            ("ind", "row"),
            ("ind_sup", "row"),
            ("var", "variable"),
            ("quanti_sup", "variable"),
            ("quali_sup", "category"),
        ],
        strict=True,
    )
)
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
    "ind$dist": _of_group("ind", "dist", "row"),
    **{f"ind.sup${part}": _of_group("ind_sup", part, "row") for part in ("coord", "cos2", "dist")},
    **{f"quanti.sup${part}": _of_group("quanti_sup", part, "variable") for part in ("coord", "cor", "cos2")},
    **{f"quali.sup${part}": _of_group("quali_sup", part, "category") for part in ("coord", "cos2", "v.test", "dist")},
    "quali.sup$eta2": _of_group("quali_sup", "eta2", "variable"),
    **{name: _section(name, *group) for name, group in _GROUPS.items()},
}
KINDS: dict[str, Kind] = {
    **BARE,
    "absolute loadings": _of_variables(lambda model: np.abs(model.solved.vectors), "{vectors}.abs()"),
    **{kind: _description(kind) for kind in DESCRIPTIONS.values()},
    "varimax": _rotated("loadings"),
    "rotmat": _rotated("rotmat"),
    "footer": Kind("any", "component", _footer),
}
