"""Paths and helpers that the tests share."""

import io
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from rcompat_pca.cli import main

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
DATA = FIXTURES / "data"


def run_cli(*words):
    """The exit status, standard output and standard error of the command line, run in this process."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
    return status, out.getvalue(), err.getvalue()
