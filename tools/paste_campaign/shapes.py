"""The shapes that output takes on its way into a paste, and the faults made in its text."""

import re

PROSE = "We keep 2 components, which explain over 70.5% of the variance (see table 3.1)."
# Past this, a digit may be rounding noise in R itself.
MOST_DIGITS = 10
_NOISY_P_VALUE = re.compile(r"(?:0\.999999\d*|1\.000000\d*) +[\d.]+e-\d+$")
_DECIMAL = re.compile(r"(?<![\w.])-?\d+\.\d+(?:e[-+]\d+)?(?![\w.])")


def _prefixed(prefix, text):
    return "".join(f"{prefix}{line}\n" for line in text.splitlines())


def console(steps):
    return "".join(f"> {code}\n{output}" for code, output in steps) + "> "


def knitr(steps):
    chunks = (f"{PROSE}\n\n```r\n{code}\n```\n\n```\n{_prefixed('## ', output)}```\n\n" for code, output in steps)
    return "# Results\n\n" + "".join(chunks)


def reprex(steps):
    return "".join(f"{code}\n{_prefixed('#> ', output)}" for code, output in steps)


def bare(steps):
    return "\n".join(output for _, output in steps)


def indented(steps):
    return "".join(f"{PROSE}\n\n{_prefixed('    ', output)}\n" for _, output in steps)


WITH_CODE = (console, knitr, reprex)
FRAMES = (*WITH_CODE, bare, indented)
MANGLINGS = {
    "as printed": lambda text: text,
    "no trailing spaces": lambda text: re.sub(r" +$", "", text, flags=re.MULTILINE),
    "collapsed spaces": lambda text: re.sub(r" +", " ", text),
    "tabs": lambda text: re.sub(r" {2,}", "\t", text),
    "no-break spaces and CRLF": lambda text: text.replace(" ", "\u00a0").replace("\n", "\r\n"),
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "notes": lambda text: re.sub(r"(\.\d\d+[1-3]) *$", r"\1  <- 2 are enough", text, flags=re.MULTILINE),
    "one line": lambda text: " ".join(text.splitlines()) + "\n",
}


def cells_in(output, labels):
    """The decimal numbers that are results, rather than parts of a label or of the Call."""
    masked = output
    for label in sorted((label for label in labels if _DECIMAL.search(label)), key=len, reverse=True):
        masked = re.sub(rf"(?<![\w.-]){re.escape(label)}(?![\w.])", "x" * len(label), masked)
    return list(_DECIMAL.finditer(masked))


def _replaced(output, cell, text):
    start = cell.start() - max(len(text) - len(cell[0]), 0) * (output[cell.start() - 2 : cell.start()] == "  ")
    return output[:start] + text.rjust(len(cell[0])) + output[cell.end() :]


def wrong_digit(rng, output, labels):
    """One digit changed, most often the last: by one, or by two where R may have rounded twice."""
    # R's own p-value for a correlation this near 1 changes with the order of the rows.
    cells = [cell for cell in cells_in(output, labels) if not _NOISY_P_VALUE.search(output[: cell.end()][-80:])]
    if not cells:
        return None
    cell = cells[rng.integers(len(cells))]
    places = [at for at, character in enumerate(cell[0].partition("e")[0]) if character.isdigit()]
    places = places[:MOST_DIGITS]
    at = places[-1] if rng.random() < 0.7 else int(rng.choice(places))
    is_share = output.startswith(("Proportion", "Cumulative"), output.rfind("\n", 0, cell.start()) + 1)
    is_short = len(cell[0].partition(".")[2]) < 4 and len({len(c[0].partition(".")[2]) for c in cells}) > 1
    step = 2 if is_share or is_short or not re.search("Comp|PC|Dim|comp|\\[", output) else 1
    digit = int(cell[0][at])
    digit += step if digit < step or (digit + step < 10 and rng.random() < 0.5) else -step
    return _replaced(output, cell, f"{cell[0][:at]}{digit}{cell[0][at + 1 :]}")


def _large_cells(output, labels):
    table = output.partition("SS loadings")[0]
    start = max(table.find("Loadings:"), table.find("Rotation"), 0)
    return [cell for cell in cells_in(table, labels) if cell.start() > start and abs(float(cell[0])) > 0.01]


def flipped_cell(rng, output, labels):
    """Never a loading near 1, which may be all that shows of its component."""
    cells = _large_cells(output, labels)
    if not cells:
        return None
    cell = min(cells, key=lambda cell: abs(abs(float(cell[0])) - rng.uniform(0.2, 0.6)))
    if 0.9 < abs(float(cell[0])) <= 1:
        return None
    return _replaced(output, cell, cell[0][1:] if cell[0][0] == "-" else f"-{cell[0]}")


def blanked_cell(rng, output, labels):
    """The largest loading left out, while a smaller one stays."""
    cells = sorted(_large_cells(output, labels), key=lambda cell: abs(float(cell[0])))
    is_seen = len(cells) > 2 and abs(float(cells[0][0])) < abs(float(cells[-1][0]))
    return _replaced(output, cells[-1], "") if is_seen else None


def wrong_count(rng, output, labels):
    pattern = r"\d+(?= observations|  variables| x \d+\):)|(?<=p=)\d+"
    counts = list(re.finditer(pattern, output))
    if not counts:
        return None
    count = counts[rng.integers(len(counts))]
    return _replaced(output, count, str(int(count[0]) + 1))


def wrong_call(rng, output, labels):
    swapped = re.sub(
        r"(cor|scale\.unit) = (\w+)", lambda m: f"{m[1]} = {'FALSE' if m[2] == 'TRUE' else 'TRUE'}", output
    )
    return swapped if swapped != output else None


# Each with what the printout must show, and the causes to be named. None leaves the causes open.
FAULTS = {
    "wrong digit": (wrong_digit, "", None),
    "flipped cell": (flipped_cell, "loadings", {"inconsistent"}),
    "blanked cell": (blanked_cell, "blanks", {"inconsistent"}),
    "wrong count": (wrong_count, "counts", {"inconsistent"}),
    "wrong call": (wrong_call, "call", {"inconsistent", "scaling"}),
}
