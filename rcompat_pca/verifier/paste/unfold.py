"""Putting back the line ends that a paste lost."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rcompat_pca.verifier.paste.lines import Line
from rcompat_pca.verifier.paste.names import MOST_WORDS, Names
from rcompat_pca.verifier.paste.words import (
    ANY_HEADING,
    BESIDE_AXIS,
    DECIMAL,
    HEADS,
    component_of,
    number_of,
    position_of,
)

_INNER_PREFIX = re.compile(r"(?<!\S)(?:##|#>|#)(?!\S) ?")
_INNER_START = re.compile(r"(?<!\S)(?=R?> |\$[A-Za-z])|(?<!\S)={5,}(?!\S)")
_HEAD = r"(?:(?:Comp\.|PC|Dim\.)[0-9]+|\[,[0-9]+\]|p\.value|cumulative(?: percentage of |\.)variance\S*)"
# Two heads with numbers after them, a heading with numbers after it, or a vector that starts in mid-line.
_RUN_ON = re.compile(
    rf"(?:(?:{_HEAD}|correlation|percent|of variance)\s+{_HEAD}|(?:deviations|\)|Rotation|Loadings|components):|\S\s+\[1\])"
    r"\s+(?:\S+\s+){0,12}?-?[0-9]+[.,][0-9]+\S*\s+(?:\S+\s+){0,3}?-?[0-9]+[.,][0-9]"
)


def unfolded(line: Line, names: Names) -> Iterator[Line]:
    if not _RUN_ON.search(line.cells) or _is_sentence(line):
        yield line
        return
    pieces = _INNER_PREFIX.split(line.text)
    if len(pieces) < 3:
        pieces = [part for piece in _between_headings(line.text) for part in _rows(piece, names)]
    for piece in pieces:
        prompt = re.match(r"R?> ", piece)
        part = Line.of(line.number, piece[prompt.end() :], ">") if prompt else Line.of(line.number, piece, "")
        if part.words and not part.is_rule:
            yield part


def _is_sentence(line: Line) -> bool:
    """Prose quotes a few numbers between words; output has them in runs."""
    numeric = [bool(DECIMAL.search(word) and number_of(word)) for word in line.words]
    return not any(map(all, zip(numeric, numeric[1:], strict=False))) and "Loadings:" not in line.words


def _between_headings(text: str) -> Iterator[str]:
    at = 0
    for heading in ANY_HEADING.finditer(text):
        yield from _INNER_START.split(text[at : heading.start()])
        yield heading[0]
        at = heading.end()
    yield from _INNER_START.split(text[at:])


def _rows(text: str, names: Names) -> Iterator[str]:
    """Heads make a line, and so does each label with the numbers that follow it."""
    if not DECIMAL.search(text):
        yield text
        return
    words = Line.of(0, text, "").words
    at, width = 0, len(words)
    while at < len(words):
        start = at
        at, count = _after_heads(words, at, names)
        if count:
            width = count
        else:
            width = len(words) if words[at] == "[1]" else width
            at = _after_row(words, at, width, names)
        yield " ".join(words[start:at])


def _after_heads(words: list[str], start: int, names: Names) -> tuple[int, int]:
    """Where a run of heads of one kind ends, and how many there are."""
    labels: list[str] = []
    at = start
    while count := names.leading(words[at : at + MOST_WORDS]):
        label = " ".join(words[at : at + count])
        if not _kind(label, names) or (labels and (_kind(label, names) != _kind(labels[0], names))):
            break
        if label in labels and label not in BESIDE_AXIS:
            break
        labels.append(label)
        at += count
    # One label before a number starts a row, unless it heads the last column of a named vector.
    before_number = at < len(words) and DECIMAL.search(words[at]) and number_of(words[at])
    if len(labels) == 1 and not (_kind(labels[0], names) in ("axis", "position") and "comp" not in labels[0]):
        return start, 0
    if len(labels) == 1 and before_number and at + 1 < len(words) and number_of(words[at + 1]):
        return (at, 1) if ANY_HEADING.match(" ".join(words[at + 1 : at + 6])) else (start, 0)
    return at, len(labels)


def _kind(label: str, names: Names) -> str | None:
    if label in (*BESIDE_AXIS, "Dist") or (component_of(label) and "comp" not in label):
        return "axis"
    if label.startswith("[,"):
        return "position"
    return "statistic" if label in HEADS else None


def _after_row(words: list[str], start: int, width: int, names: Names) -> int:
    known = names.leading(words[start : start + MOST_WORDS])
    at = start + max(known, 1)
    if not known and number_of(words[start]) and DECIMAL.search(words[start]):
        at = start
    while not known and at < len(words) and not (number_of(words[at]) and DECIMAL.search(words[at])):
        if position_of(words[at]) or _after_heads(words, at, names)[1]:
            return at
        at += 1
    stop = min(at + width, len(words))
    while at < stop and number_of(words[at]):
        at += 1
    return at
