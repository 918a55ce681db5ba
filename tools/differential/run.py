"""Has R print a batch of cases, and compares."""

import re
import subprocess
import tempfile
import warnings
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import rcompat_pca as r
from tools.differential import rcode
from tools.differential.cases import KINDS
from tools.differential.draw import Draw

NUDGES_FOR_ALL = 2
NUDGES_FOR_A_MISMATCH = (4, 20, 200, 2000)
MOST_WORTH_RETRYING = 30
CASES_IN_BATCH = 500
# Older releases word these otherwise; we print as the newest does.
OLD_WORDING = {
    '[ reached getOption("max.print")': "[ reached 'max' / getOption(\"max.print\")",
    "variable abd the categories": "variable and the categories",
}


class Mismatch(NamedTuple):
    case: str
    code: str
    theirs: str
    ours: str


def r_texts(rscript, cases, nudges):
    """For each printout, R's text for the data as given and then after each nudge."""
    lines = [Path(__file__).with_name("judge.R").read_text("utf-8")]
    if any("FactoMineR" in case.setup for case in cases.values()):
        lines.append("suppressMessages(library(FactoMineR))")
    for name, case in cases.items():
        printouts = ", ".join(f"list(quote({each.code}){rcode.arguments(each.options)})" for each in case.printouts)
        setup = case.setup.replace("FactoMineR::", "")
        lines.append(
            f'run_case("{name}", {case.data}, {nudges * case.computed}, quote({{{setup}}}), list({printouts}))'
        )
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "batch.R"
        script.write_text("\n".join(lines), "utf-8")
        command = [rscript, "--vanilla", "-e", f"source('{script}', encoding = 'UTF-8')"]
        output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.decode("utf-8", "replace")
    texts = defaultdict(list)
    for name, at, text in re.findall("\036(\\S+) (\\d+)\n([^\036]*)", output):
        for old, new in OLD_WORDING.items():
            text = text.replace(old, new)
        texts[name, int(at)].append(text)
    return texts


def our_text(printout):
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)
            return r.text(printout.ours(), **printout.options)
    except r.InputError as error:
        return f"ERROR {error}"


@cache
def is_older(rscript):
    asked = subprocess.run([rscript, "-e", "cat(getRversion() < '4.5')"], capture_output=True, text=True, check=True)
    return asked.stdout == "TRUE"


def differs_by_version(name, theirs, ours):
    """Where R 4.2 and its knitr do otherwise than the newest, beyond wording: see docs/matching-r.md."""
    cuts_columns = re.search(r"omitted .*columns? \]", ours)
    drops_labels_of_one_loading = "Loadings:\n[1] " in theirs
    trims_after_a_backslash = name.startswith("kable") and "\\ " in ours
    return bool(cuts_columns or drops_labels_of_one_loading or trims_after_a_backslash)


def compare_batch(rscript, cases, counts):
    """Counts the printouts by outcome, and returns the mismatches."""
    suspects = {}
    for (name, at), (theirs, *nudged) in r_texts(rscript, cases, NUDGES_FOR_ALL).items():
        ours = our_text(cases[name].printouts[at])
        if any(text != theirs for text in nudged):
            counts["noise in R"] += 1
        elif theirs == ours:
            counts["same"] += 1
        elif theirs.endswith("ERROR") and ours.startswith("ERROR"):
            counts["refused by both"] += 1
        elif is_older(rscript) and differs_by_version(name, theirs, ours):
            counts["changed since this R"] += 1
        else:
            suspects[name, at] = theirs, ours
    for nudges in NUDGES_FOR_A_MISMATCH:
        alone = {f"{name}/{at}": cases[name]._replace(printouts=[cases[name].printouts[at]]) for name, at in suspects}
        retried = r_texts(rscript, alone, nudges) if alone else {}
        for name, at in [key for key in suspects if len(set(retried["{}/{}".format(*key), 0])) > 1]:
            counts["noise in R"] += 1
            del suspects[name, at]
        if len(suspects) > MOST_WORTH_RETRYING:
            break
    counts["different"] += len(suspects)
    return [
        Mismatch(
            name,
            f"{cases[name].setup[-200:]}; {cases[name].printouts[at].code[:200]} {cases[name].printouts[at].options}",
            *texts,
        )
        for (name, at), texts in suspects.items()
    ]


def compare(rscript, seed, stable_printouts, kinds=tuple(KINDS)):
    """Draws cases of each kind in turn until that many stable printouts have been compared."""
    counts, mismatches, drawn = Counter(), [], 0
    while (wanted := stable_printouts - counts["same"] - counts["different"]) > 0:
        numbers = range(drawn, drawn + min(CASES_IN_BATCH, wanted // 3 + 1))
        cases = {f"{kinds[at % len(kinds)]}-{at}": KINDS[kinds[at % len(kinds)]](Draw([seed, at])) for at in numbers}
        mismatches += compare_batch(rscript, cases, counts)
        drawn = numbers.stop
    return counts, mismatches
