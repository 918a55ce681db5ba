"""Running trials and counting their outcomes."""

import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

import rcompat_pca as r
from tools.port_campaign import handmade, libraries

MAKERS = [
    *[handmade.right] * 4,
    *[handmade.one_cell] * 3,
    *[handmade.broken] * 7,
    handmade.printed,
    *[libraries.scikit_learn] * 2,
    libraries.inexact_scikit_learn,
    libraries.statsmodels,
    libraries.prince_pca,
]
COLUMNS = ("ports", "wrong accepted", "right rejected", "causes judged", "causes exact")


class Outcome(NamedTuple):
    number: int
    family: str
    is_right: bool
    passed: bool
    causes: frozenset | None
    named: frozenset
    verdict: object

    @property
    def counts(self):
        judged = self.causes is not None and not self.is_right
        flags = (
            True,
            self.passed and not self.is_right,
            self.is_right and not self.passed,
            judged,
            judged and self.named == self.causes,
        )
        return Counter(dict(zip(COLUMNS, map(int, flags), strict=True)))

    @property
    def is_miss(self):
        return self.passed != self.is_right or self.counts["causes judged"] > self.counts["causes exact"]


def run_one(seed, number):
    with tempfile.TemporaryDirectory() as folder:
        trial = MAKERS[number % len(MAKERS)](np.random.default_rng([seed, number]), Path(folder))
        verdict = r.compare(trial.port, trial.reference, data=trial.data)
    named = frozenset(cause.code for cause in verdict.causes) - (set() if trial.signs_known else {"sign"})
    return Outcome(number, trial.family, trial.is_right, verdict.ok, trial.causes, named, verdict)


def tally(outcomes):
    """Counts by family, and under "all"."""
    counts = defaultdict(Counter)
    for outcome in outcomes:
        for family in (outcome.family.partition(",")[0], "all"):
            counts[family].update(outcome.counts)
    return counts


def meets_targets(total):
    is_sound = not total["wrong accepted"] and not total["right rejected"]
    return is_sound and total["causes exact"] >= 0.99 * total["causes judged"]
