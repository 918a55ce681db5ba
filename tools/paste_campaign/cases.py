"""Drawing the cases, and holding `verify` to what each is known to be."""

from typing import NamedTuple

import numpy as np

import rcompat_pca as r
from rcompat_pca.rprint.names import make_names
from tools.paste_campaign import scenes, shapes
from tools.paste_campaign.tables import random_table


class Case(NamedTuple):
    seed: int
    table: object
    analysis: scenes.Analysis
    shows: list
    digits: int
    width: int
    check_names: bool
    slip: scenes.Slip | None
    dropped_rows: int
    fault: str | None


class Paste(NamedTuple):
    """`causes` is None where the fault may or may not contradict the rest of the text."""

    text: str
    kind: str
    shape: str
    is_right: bool
    causes: set | None
    n_numbers: int


def _showing(rng, analysis, needs):
    fitting = [show for show in scenes.SHOWS[analysis.dialect] if needs in ("", *show.shows.split())]
    fitting = [show for show in fitting if analysis.p > 2 or show.shows != "varimax"]
    return fitting[rng.integers(len(fitting))] if fitting else None


def draw(seed):
    rng = np.random.default_rng(seed)
    table = random_table(rng)
    analysis = scenes.random_analysis(rng, table)
    chance, slip, fault, dropped, needs = rng.random(), None, None, 0, [""]
    if chance < 0.3:
        fault = str(rng.choice(list(shapes.FAULTS), p=[0.6, 0.1, 0.1, 0.1, 0.1]))
        needs = [shapes.FAULTS[fault][1]]
    elif chance < 0.55 and analysis.dialect != "factominer" and analysis.p > 2:
        slip = scenes.SLIPS[rng.integers(len(scenes.SLIPS))]
        needs = slip.needs.split("+")
    elif 0.55 < chance < 0.6 and analysis.p > 2:
        dropped, needs = int(rng.integers(1, 3)), [str(rng.choice(["call", "sdev", "scores", "coordinates"]))]
    if slip is not None and slip.cause == "rotated" and not analysis.scaled:
        slip = None  # varimax may leave the loadings of unscaled data as they are
    shows = [_showing(rng, analysis, need) for need in needs]
    if None in shows:
        shows, fault, slip, dropped = [_showing(rng, analysis, "")], None, None, 0
    if slip is None and not dropped:
        shows += [_showing(rng, analysis, "") for _ in range(rng.integers(3))]
    digits, width = int(rng.choice([7, 7, 7, 4, 3, 10])), int(rng.choice([80, 80, 63, 95, 45]))
    return Case(seed, table, analysis, shows, digits, width, bool(rng.random() < 0.5), slip, dropped, fault)


def paste_of(case, outputs):
    rng = np.random.default_rng([case.seed, 1])
    kind, causes = "right", set()
    names = list(case.table.columns)
    labels = [*names, *make_names(names), *map(str, case.table.index)]
    n_numbers = sum(len(shapes.cells_in(output, labels)) for output in outputs)
    if case.slip is not None:
        kind, causes = case.slip.cause, {case.slip.cause}
    elif case.dropped_rows:
        kind, causes = "different_data", {"different_data"}
    elif case.fault is not None and (broken := shapes.FAULTS[case.fault][0](rng, outputs[0], labels)):
        outputs, kind, causes = [broken, *outputs[1:]], case.fault, shapes.FAULTS[case.fault][2]
    # With neither code nor a heading, a changed fit can be the right output of other code, or not PCA output at all.
    needs_code = kind in ("loadings_scaled", "rotated", "divisor", "different_data")
    # Only the code shows that numbers were rounded twice, or what a vector of a few digits is.
    needs_code |= case.digits < 7 and any("round" in show.r_code or "digits" in show.r_code for show in case.shows)
    needs_code |= case.digits < 4 and any("$sdev" in show.r_code for show in case.shows)
    frames = shapes.WITH_CODE if needs_code else shapes.FRAMES
    frame, mangling = frames[rng.integers(len(frames))], str(rng.choice(list(shapes.MANGLINGS)))
    if kind == "component_order" and "blanks" in case.shows[0].shows:
        mangling = "no trailing spaces"  # without the layout, two columns of mostly blanks can change places unseen
    steps = [(show.r_code, output) for show, output in zip(case.shows, outputs, strict=True)]
    if mangling == "one line":
        steps = [(code, shapes.MANGLINGS[mangling](output)) for code, output in steps]
    text = frame([(f"fit <- {case.analysis.r_code}", ""), *steps])
    text = text if mangling == "one line" else shapes.MANGLINGS[mangling](text)
    return Paste(text, kind, f"{frame.__name__}, {mangling}", kind in ("right", "sign"), causes, n_numbers)


def outcome(case, paste):
    """One of "as expected", "wrong accepted", "right rejected", "right unchecked" and "other causes"."""
    try:
        verdict = r.verify(paste.text, case.table)
    except r.InputError as error:
        has_numbers = any(
            character.isdigit() for character in paste.text.replace(shapes.PROSE, "").rpartition("$Dim.2")[2]
        )
        is_empty = "$Dim" in paste.text and not has_numbers
        return "as expected" if is_empty else "right rejected" if paste.is_right else "wrong refused", error
    if verdict.ok != paste.is_right:
        return "wrong accepted" if verdict.ok else "right rejected", verdict
    if paste.is_right and (verdict.unchecked or sum(check.n_cells for check in verdict.checks) < paste.n_numbers):
        return "right unchecked", verdict
    named = {cause.code for cause in verdict.causes}
    if case.analysis.p == 2 and case.analysis.scaled:
        named -= {"sign"}  # in R these signs are rounding noise
    is_named = named <= {"inconsistent"} if paste.causes is None else named == paste.causes
    return "as expected" if is_named else "other causes", verdict
