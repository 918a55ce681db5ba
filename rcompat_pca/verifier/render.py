"""A verdict as short text, or as plain data for JSON."""

from __future__ import annotations

import math
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from rcompat_pca.rprint.labels import escape

if TYPE_CHECKING:
    from rcompat_pca.verifier.verdict import Cell, Check, Verdict

CELLS_SHOWN = 5
VAGUE_CAUSES = {"sign", "inconsistent", "different_data", "approximate"}


def as_dict(verdict: Verdict) -> dict[str, Any]:
    def plain(fields: list[tuple[str, Any]]) -> dict[str, Any]:
        return {name: None if isinstance(v, float) and not math.isfinite(v) else v for name, v in fields}

    return asdict(verdict, dict_factory=plain)


def side_by_side(cell: Cell) -> tuple[str, str]:
    """Both values, with just enough digits to show that they differ."""
    for digits in range(7, 18):
        found, expected = ("blank" if v is None else f"{v:.{digits}g}" for v in (cell.found, cell.expected))
        if found != expected:
            break
    return found, expected


def _check_lines(check: Check) -> list[str]:
    place = "" if check.lines is None else "lines {}-{}, ".format(*check.lines)
    count = f"{check.n_different} of {check.n_cells} cells differ" if check.n_different else f"{check.n_cells} cells"
    details = "; ".join(filter(None, [count, check.precision, ", ".join(cause.code for cause in check.causes)]))
    lines = [f"  {place}{check.name}: {check.status} ({details})"]
    lines += [f"    {line}" for line in filter(None, [check.call, *check.notes])]
    # Once a port's table has its cause, one cell is enough to show it.
    is_explained = check.lines is None and not check.notes and {cause.code for cause in check.causes} - VAGUE_CAUSES
    for cell in check.cells[: 1 if is_explained else CELLS_SHOWN]:
        found, expected = side_by_side(cell)
        lines.append(f"    [{escape(cell.row)}, {escape(cell.column)}]: found {found}, expected {expected}")
    return lines


def as_text(verdict: Verdict) -> str:
    lines: list[str] = [verdict.status]
    for cause in verdict.causes:
        lines += [f"cause {cause.code}: {cause.evidence}", f"  mend: {cause.mend}"]
    lines += ["compared:", *(line for check in verdict.checks for line in _check_lines(check))]
    if verdict.not_supplied:
        lines.append(f"not supplied: {', '.join(verdict.not_supplied)}")
    lines += [f"unchecked: {block}" for block in verdict.unchecked]
    return "\n".join(lines + [f"note: {note}" for note in verdict.notes])
