"""The commands princomp, prcomp, factominer, matlab and mathematica."""

from __future__ import annotations

import argparse
import sys

from rcompat_pca.cli.fitting import DIALECTS, add_fit_options
from rcompat_pca.cli.printing import add_print_options, printed
from rcompat_pca.cli.reading import add_reading_options


def add_arguments(command: str, parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the data")
    add_fit_options(parser, command)
    # MATLAB and Mathematica have no summary: they show what their function returns.
    default = "fit" if command in ("matlab", "mathematica") else "summary"
    add_print_options(parser, default, factominer=command == "factominer")
    add_reading_options(parser)


def run(command: str, arguments: argparse.Namespace) -> int:
    sys.stdout.write(printed(DIALECTS[command].fit(arguments), arguments))
    return 0
