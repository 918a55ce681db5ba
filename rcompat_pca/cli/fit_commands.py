"""The commands princomp, prcomp, factominer, matlab and mathematica."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

import rcompat_pca as r
from rcompat_pca.cli.fitting import DIALECTS, add_fit_options
from rcompat_pca.cli.printing import add_print_options, printed
from rcompat_pca.cli.reading import add_reading_options
from rcompat_pca.model.errors import InputError


def add_arguments(command: str, parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the data")
    add_fit_options(parser, command)
    # MATLAB and Mathematica have no summary: they show what their function returns.
    default = "fit" if command in ("matlab", "mathematica") else "summary"
    add_print_options(parser, default, factominer=command == "factominer")
    add_reading_options(parser)
    group = parser.add_argument_group("files to write, at full precision")
    group.add_argument("--scores", type=Path, metavar="OUT", help="stream the scores to a .csv or .parquet file")
    group.add_argument(
        "--export",
        type=Path,
        metavar="OUT",
        help="every table to a .json file or a folder of CSV files, or one to a file named after it, as in sdev.csv",
    )


def run(command: str, arguments: argparse.Namespace) -> int:
    _check_outputs(arguments.scores, arguments.export)
    result = DIALECTS[command].fit(arguments)
    text = printed(result, arguments)
    if arguments.scores:
        r.write_scores(result, arguments.scores)
    if arguments.export:
        r.export(result, arguments.export)
    sys.stdout.write(text)
    return 0


def _check_outputs(scores: Path | None, export: Path | None) -> None:
    """Before the fit, which may take long."""
    if scores is None and export is None:
        return
    from rcompat_pca.exports.files import require_export_path, require_table_path

    if scores:
        require_table_path(scores)
    if export:
        require_export_path(export)
    if scores and export and scores.resolve() == export.resolve():
        raise InputError(f"--scores and --export would both write {scores}: give each its own path")
