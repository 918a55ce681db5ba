"""The command line. Standard output carries only the result; exit 0 is done or agreed, 1 different, 2 bad input."""

from __future__ import annotations

import argparse
import gc
import io
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from rcompat_pca import __version__
from rcompat_pca.model.errors import InputError

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141
TERMINATED = 143

# Each command's module, imported only when it runs. A module has `add_arguments(command, parser)`,
# and `run(command, arguments)`, which returns the exit status.
COMMANDS = {
    "princomp": ("fit_commands", "R's princomp"),
    "prcomp": ("fit_commands", "R's prcomp"),
    "factominer": ("fit_commands", "FactoMineR's PCA"),
    "matlab": ("fit_commands", "MATLAB's pca, princomp, pcacov, pcares and barttest"),
    "mathematica": ("fit_commands", "Mathematica's PrincipalComponents"),
    "verify": ("verify_command", "check R output, as pasted, against the data"),
    "compare": ("compare_command", "check a port's numbers against R's, and say why they differ"),
    "show": ("show_command", "print a fit that R saved, without R"),
    "plot": ("plot_command", "draw a fit"),
    "report": ("report_command", "write a whole analysis as text, Markdown or HTML"),
}


def note(message: object) -> None:
    print(f"rcompat-pca: {message}", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="rcompat-pca",
        description="Principal component analysis that prints the same bytes as R, and says why a port disagrees.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (module_name, purpose) in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        if words[:1] == [name]:
            module = import_module(f"{__name__}.{module_name}")
            module.add_arguments(name, command)
            command.set_defaults(run=module.run)
    try:
        arguments = parser.parse_args(words)
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: note(f"warning: {message}")
            status = int(arguments.run(arguments.command, arguments))
        sys.stdout.flush()  # a full disk shows only now
        return status
    except BrokenPipeError:
        raise
    except (InputError, OSError) as error:
        note(f"error: {error}")
    except MemoryError:
        note("error: this does not fit in memory: choose fewer columns, or leave out the scores")
    return BAD_INPUT


def run() -> None:
    """The program's entry point: `main`, in a process set up for a quick start and R's bytes."""
    gc.set_threshold(200_000)  # imports make many objects and no garbage
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller; print() would then send notes to standard output
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: PTH123, SIM115
    # As an exception, a request to end also removes drafts and the copy of a pipe.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(TERMINATED))
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # its own reserves a gigabyte, which ulimit counts
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")
    try:
        status = main()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        status = PIPE_CLOSED
    # Python would report a closed pipe or a full disk again as it flushes at exit.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # spares a last collection of everything that was imported
    sys.exit(status)
