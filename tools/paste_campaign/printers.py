"""The printouts of each case: from live R, or from this package's printer, which is checked against R elsewhere."""

import subprocess
import tempfile
from pathlib import Path

import pandas as pd

import rcompat_pca as r
from rcompat_pca.rprint.names import make_names
from tools.paste_campaign.scenes import slip_in_python, slip_in_r

BREAK = "@@ next @@"


def _fitted_table(case):
    return case.table.iloc[case.dropped_rows :]


def printed_by_python(cases):
    for case in cases:
        table = _fitted_table(case)
        table = table.set_axis(make_names(list(table.columns)), axis=1) if case.check_names else table
        table = table.reset_index(drop=True) if isinstance(table.index, pd.RangeIndex) else table
        fit = eval(case.analysis.python, {"r": r, "d": table, "call": case.analysis.r_code})
        fit = fit if case.slip is None else slip_in_python(case.slip, fit)
        shown = [eval(show.python, {"r": r, "fit": fit}) for show in case.shows]
        yield [r.text(result, digits=case.digits, width=case.width) for result in shown]


def printed_by_r(cases, rscript):
    with tempfile.TemporaryDirectory() as folder:
        script = ["suppressMessages(library(FactoMineR))"]
        for number, case in enumerate(cases):
            is_named = not isinstance(case.table.index, pd.RangeIndex)
            _fitted_table(case).to_csv(Path(folder, f"{number}.csv"), index=is_named)
            options = ", row.names = 1, colClasses = c('character', rep(NA, %d))" % case.table.shape[1] * is_named  # noqa: UP031
            script += [
                f"d <- read.csv('{number}.csv', check.names = {str(case.check_names).upper()}{options})",
                f"options(digits = {case.digits}, width = {case.width})",
                f"fit <- {case.analysis.r_code}",
                "" if case.slip is None else slip_in_r(case.slip, case.analysis.dialect),
                *(f"{show.r_code}\ncat('{BREAK}')" for show in case.shows),
            ]
        Path(folder, "cases.R").write_text("\n".join(script), encoding="utf-8")
        done = subprocess.run([rscript, "cases.R"], cwd=folder, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise RuntimeError(done.stderr)
    outputs = iter(done.stdout.split(BREAK))
    return [[next(outputs) for _ in case.shows] for case in cases]
