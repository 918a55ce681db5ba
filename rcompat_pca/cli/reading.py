"""The options that say how to read a data file, shared by every command that reads one."""

from __future__ import annotations

import argparse

from rcompat_pca.api.inputs import open_data
from rcompat_pca.cli import values
from rcompat_pca.model.source import Source


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading the data")
    group.add_argument(
        "--columns",
        type=values.names_or_positions,
        help="names, or R's positions: 1:4, 1,3 or -5 (all but the fifth)",
    )
    group.add_argument("--na-omit", action="store_true", help="drop the rows that have a missing value")


def open_file(path: str, arguments: argparse.Namespace, *, keep_text: bool = False, is_data: bool = True) -> Source:
    """The chosen columns of the file. Text columns are left out unless `keep_text`."""
    return open_data(path, arguments.columns, keep_text=keep_text, is_data=is_data)
