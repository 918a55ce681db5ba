"""A document as plain text, without its pictures."""

from __future__ import annotations

from collections.abc import Sequence

from rcompat_pca.reporting.document import (
    Block,
    Document,
    Facts,
    Grid,
    Heading,
    Paragraph,
    Picture,
    verbatim_lines,
)
from rcompat_pca.rprint.labels import display_width, pad, visible

WIDTH = 80


def render(document: Document) -> str:
    blocks = [Heading(document.title, 1), *document.blocks]
    return "\n\n".join("\n".join(lines) for lines in map(_lines, blocks) if lines) + "\n"


def padded(rows: Sequence[Sequence[str]], align: str) -> list[list[str]]:
    """Each cell filled to its column's width."""
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    return [list(map(pad, row, widths, align)) for row in rows]


def _wrapped(text: str, start: str = "") -> list[str]:
    """textwrap counts characters, and Chinese ones take two columns."""
    first, *words = visible(text).split(" ")
    lines = [start + first]
    for word in words:
        if display_width(f"{lines[-1]} {word}") <= WIDTH:
            lines[-1] += f" {word}"
        else:
            lines.append(" " * display_width(start) + word)
    return lines


def _lines(block: Block) -> list[str]:
    match block:
        case Heading(text, level):
            return [visible(text), "=-."[level - 1] * display_width(visible(text))]
        case Paragraph(text):
            return _wrapped(text)
        case Facts(pairs):
            width = max(display_width(visible(name)) for name, _ in pairs) + 3
            return [line for name, value in pairs for line in _wrapped(value, pad(f"{visible(name)}:", width))]
        case Grid(head, rows, align):
            cells = [list(map(visible, row)) for row in (head, *rows)]
            return ["  ".join(row).rstrip() for row in padded(cells, align)]
        case Picture():
            return []
    return verbatim_lines(block)
