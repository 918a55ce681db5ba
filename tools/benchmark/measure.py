"""Timing a function here, an expression in R, or a whole command."""

import os
import re
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

SECONDS_FOR_EACH = 1.5
LEAST_RUNS = 3
PEAK_OF_CHILD = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stderr=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
"""


class Timing(NamedTuple):
    """The best of several runs. `answer` is what the two sides must agree on."""

    seconds: float
    peak_bytes: float
    answer: object


def best_time(work, runs=LEAST_RUNS):
    times, deadline = [], time.perf_counter() + SECONDS_FOR_EACH
    while len(times) < runs or time.perf_counter() < deadline:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def in_python(work, answer=lambda result: result):
    """The peak counts what the work allocates, beyond its input."""
    time.sleep(0.3)  # BLAS threads spin for a while after the previous work
    work()
    tracemalloc.start()
    result = work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Timing(best_time(work), peak, answer(result))


def in_r(x, work, answer, setup="", repeats=1):
    """`work` sees the matrix `x`, and `answer` its `result`. R's clock is coarse, so quick work is repeated."""
    with tempfile.TemporaryDirectory() as folder:
        data, out = Path(folder) / "x", Path(folder) / "out"
        x.T.tofile(data)
        script = f"""
            x <- matrix(readBin("{data}", "double", {x.size}), {len(x)}); {setup}
            work <- function() {{ {work} }}
            sink("{out}")
            before <- sum(gc(reset = TRUE)[, 2]); result <- work(); peak <- sum(gc()[, 6]) - before; sink()
            sink(nullfile())
            times <- replicate({LEAST_RUNS}, system.time(for (i in 1:{repeats}) work())[[3]]); sink()
            cat(format(c(min(times) / {repeats}, peak * 2^20, {answer or "NULL"}), digits = 17))
        """
        printed = subprocess.run(["Rscript", "-e", script], capture_output=True, text=True, check=True).stdout
        seconds, peak, *numbers = map(float, printed.split())
        return Timing(seconds, peak, np.array(numbers) if answer else out.read_text("utf-8"))


def as_command(*words, answer=lambda text: text, runs=LEAST_RUNS):
    """The peak is the whole process's resident memory."""
    words = list(map(str, words))
    # An installed package has its bytecode, so let the first run write it.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    run = partial(subprocess.run, capture_output=True, text=True, check=True, env=environment)
    # A child starts with its parent's peak, so a small parent must do the measuring.
    first = run([sys.executable, "-c", PEAK_OF_CHILD, *words])
    return Timing(best_time(lambda: run(words), runs), int(first.stderr) * 1024, answer(first.stdout))


def numbers_in(text):
    return np.array(re.findall(r"(?<![\w.])\d+\.\d+(?:e[-+]\d+)?", text), dtype=float)


def same_answer(ours, theirs):
    if isinstance(theirs, str):
        return ours == theirs
    return np.shape(ours) == np.shape(theirs) and np.allclose(ours, theirs, rtol=1e-6)
