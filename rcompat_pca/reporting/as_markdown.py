"""A document as GitHub-flavoured Markdown. The pictures' data stands at the end, out of the reader's way."""

from __future__ import annotations

import re

from rcompat_pca.reporting.as_text import padded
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
from rcompat_pca.rprint.labels import visible

# Inline marks, with those of maths, citations, emoji and bare links; then what would start a list or a rule.
_MARKS = re.compile(r"[\\`*_\[\]<>&|~$#@^{]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_NUMBER = re.compile(r"-?[\d.]+(e[-+]\d+)?%?")


def render(document: Document) -> str:
    blocks = [Heading(document.title, 1), *document.blocks]
    parts = ["\n".join(_lines(block, at)) for at, block in enumerate(blocks)]
    parts += [f"[figure-{at}]: {block.address}" for at, block in enumerate(blocks) if isinstance(block, Picture)]
    return "\n\n".join(parts) + "\n"


def _escaped(text: str) -> str:
    if _NUMBER.fullmatch(text) and not text.endswith("."):
        return text
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", visible(text).strip()))


def _lines(block: Block, position: int) -> list[str]:
    match block:
        case Heading(text, level):
            return [f"{'#' * level} {_escaped(text)}"]
        case Paragraph(text):
            return [_escaped(text)]
        case Facts(pairs):
            return [f"- **{_escaped(name)}:** {_escaped(value)}" for name, value in pairs]
        case Grid(head, rows, align):
            first, *body = padded([[_escaped(cell).ljust(1) for cell in row] for row in (head, *rows)], align)
            rule = [
                ("{}:" if side == "r" else ":{}").format("-" * max(len(cell) - 1, 1))
                for cell, side in zip(first, align, strict=True)
            ]
            return [f"| {' | '.join(row)} |" for row in (first, rule, *body)]
        case Picture(caption):
            return [f"![{_escaped(caption)}][figure-{position}]"]
    lines = verbatim_lines(block)
    fence = "`" + max(["``", *re.findall("`+", "\n".join(lines))], key=len)
    return [fence + block.language, *lines, fence]
