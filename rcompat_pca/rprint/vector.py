"""print() of a numeric vector, with or without names."""

from __future__ import annotations

import numpy as np

from rcompat_pca.model.labelled import Vector, take_labels
from rcompat_pca.rprint.labels import printable_labels
from rcompat_pca.rprint.number import format_together
from rcompat_pca.rprint.options import Options

_EMPTY = {"b": "logical(0)", "i": "integer(0)", "u": "integer(0)"}


def omitted_line(what: str) -> str:
    return f" [ reached 'max' / getOption(\"max.print\") -- omitted {what} ]"


def shown_count(total: int, options: Options) -> int:
    """print() shows one element over max.print rather than a line saying that it left one out."""
    return total if total <= options.max_print + 1 else options.max_print


def vector_lines(vector: Vector, options: Options) -> list[str]:
    total = len(vector.values)
    if not total:
        return [("" if vector.names is None else "named ") + _EMPTY.get(vector.values.dtype.kind, "numeric(0)")]
    shown = shown_count(total, options)
    cells = format_together(vector.values[:shown], options)
    if vector.names is None:
        lines = _indexed_lines(cells, options.width)
    else:
        lines = _named_lines(cells, *printable_labels(take_labels(vector.names, np.arange(shown))), options.width)
    return lines if shown == total else [*lines, omitted_line(f"{total - shown} entries")]


def _indexed_lines(cells: list[str], width: int) -> list[str]:
    index_width = len(f"[{len(cells)}]")
    per_line = max((width - index_width) // (len(cells[0]) + 1), 1)
    return [
        " ".join([f"[{start + 1}]".rjust(index_width), *cells[start : start + per_line]])
        for start in range(0, len(cells), per_line)
    ]


def _named_lines(cells: list[str], names: list[str], name_widths: list[int], width: int) -> list[str]:
    cell_width = max(len(cells[0]), *name_widths)
    heads = [" " * (cell_width - used) + name + " " for name, used in zip(names, name_widths, strict=True)]
    values = [cell.rjust(cell_width) + " " for cell in cells]
    per_line = max(width // (cell_width + 1), 1)
    return [
        "".join(row[start : start + per_line]) for start in range(0, len(cells), per_line) for row in (heads, values)
    ]
