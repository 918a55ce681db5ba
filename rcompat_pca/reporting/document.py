"""What a report is made of. Every string is plain text: each format escapes it in its own way."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from rcompat_pca.rprint.labels import visible


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    text: str


class Facts(NamedTuple):
    pairs: Sequence[tuple[str, str]]


class Grid(NamedTuple):
    """A table. `align` has an l or an r for each column."""

    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str


class Verbatim(NamedTuple):
    """A printout, or source code in `language`."""

    lines: Sequence[str]
    language: str = "text"


class Picture(NamedTuple):
    caption: str
    svg: bytes
    is_large: bool = False

    @property
    def address(self) -> str:
        from base64 import b64encode

        return "data:image/svg+xml;base64," + b64encode(self.svg).decode()


Block: TypeAlias = Heading | Paragraph | Facts | Grid | Verbatim | Picture


class Document(NamedTuple):
    title: str
    blocks: Sequence[Block]


def verbatim_lines(block: Verbatim) -> list[str]:
    return [visible(part) for line in block.lines for part in line.split("\n")]
