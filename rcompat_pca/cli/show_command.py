"""The command show."""

from __future__ import annotations

import argparse
import sys

from rcompat_pca.api.saving import read_fit
from rcompat_pca.cli.printing import add_print_options, printed


def add_arguments(command: str, parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FIT", help="an .rds or .RData file")
    parser.add_argument("--name", help="which fit, where the file holds several")
    add_print_options(parser, "fit", factominer=True)


def run(command: str, arguments: argparse.Namespace) -> int:
    sys.stdout.write(printed(read_fit(arguments.file, arguments.name), arguments))
    return 0
