"""Prints a count of each outcome for each kind of paste, and fails if any verdict is wrong."""

import argparse
import sys
from collections import Counter

from tools.paste_campaign.cases import draw, outcome, paste_of
from tools.paste_campaign.printers import printed_by_python, printed_by_r

parser = argparse.ArgumentParser(prog="python -m tools.paste_campaign", description=__doc__)
parser.add_argument("--count", type=int, default=2500)
parser.add_argument("--first", type=int, default=0, help="the seed of the first case")
parser.add_argument("--rscript", help="the Rscript that prints the pastes; without it, this package prints them")
parser.add_argument("--show", action="store_true", help="print each paste that did not go as expected")
arguments = parser.parse_args()

cases = [draw(seed) for seed in range(arguments.first, arguments.first + arguments.count)]
printed = printed_by_r(cases, arguments.rscript) if arguments.rscript else printed_by_python(cases)
counts = Counter()
for case, outputs in zip(cases, printed, strict=True):
    paste = paste_of(case, outputs)
    result, verdict = outcome(case, paste)
    counts[paste.kind, result] += 1
    if result != "as expected":
        print(f"seed {case.seed}: {result} ({paste.kind}; {paste.shape}; {case.shows[0].r_code})")
        if arguments.show:
            print(paste.text, verdict, sep="\n")
for (kind, result), count in sorted(counts.items()):
    print(f"{kind:16} {result:16} {count:5}")
sys.exit(any(result in ("wrong accepted", "right rejected", "right unchecked") for _, result in counts))
