"""Reading one vector or one panel of a table from consecutive lines."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from rcompat_pca.rprint.labels import display_width
from rcompat_pca.verifier.paste.blocks import ANY, Panel, Row
from rcompat_pca.verifier.paste.lines import Line
from rcompat_pca.verifier.paste.names import Names
from rcompat_pca.verifier.paste.rcode import looks_like_code
from rcompat_pca.verifier.paste.words import (
    DECIMAL,
    FIXED_LABELS,
    Number,
    component_of,
    heading_of,
    number_of,
    position_of,
)

# How many lines of notes may stand between two rows of one table.
MOST_NOTES = 4
_NOTE_MARK = re.compile(r"<-|<=|#|//|←|--+|\.\.\.|…")
_GLUED_NOTE = re.compile(r"(?<=[0-9])(?=<-|#|←)")


class Heads(NamedTuple):
    """`before` and `after` count other columns around them, as in cbind(d, fit$x)."""

    labels: list[str]
    before: int = 0
    after: int = 0


def heads_of(line: Line, names: Names) -> Heads | None:
    words = line.words
    words = words[: next((at for at, word in enumerate(words) if at and _NOTE_MARK.match(word)), len(words))]
    if labels := names.split(words):
        kinds = {bool(component_of(label)) or label in FIXED_LABELS for label in labels if label not in names.columns}
        if True not in kinds or not any(label in names.columns for label in labels if label not in FIXED_LABELS):
            return Heads(labels)
    run = [at for at, word in enumerate(words) if component_of(word) and word not in names.columns]
    if run and run[-1] - run[0] == len(run) - 1 and "(Intercept)" not in words and not any(map(number_of, words)):
        return Heads(words[run[0] : run[-1] + 1], run[0], len(words) - run[-1] - 1)
    labels = names.split(words[1:])
    return Heads(labels, 1) if labels and len(labels) > 1 and set(labels) <= FIXED_LABELS else None


def leading_numbers(words: Sequence[str]) -> list[Number]:
    numbers = []
    for word in words:
        if (number := number_of(word)) is None:
            break
        numbers.append(number)
    return numbers


def _cells(words: Sequence[str], width: int) -> list[Number]:
    """The numbers of a row, past any note among them. A garbled one is kept, as a value that nothing equals."""
    numbers = leading_numbers(words)
    if len(numbers) > width and numbers[width].is_whole and len(words) > len(numbers):
        return numbers[:width]
    is_next = True
    for word in words[len(numbers) :]:
        if len(numbers) >= width:
            break
        number = number_of(word)
        if number is not None and numbers and not number.is_whole and number.decimals >= min(numbers[-1].decimals, 3):
            numbers.append(number)
        elif number is None and is_next and re.match(r"\S?[0-9A-Za-z]*[.][0-9A-Za-z]*[0-9]", word):
            numbers.append(Number(math.inf, 0, word))
        else:
            is_next = False
    return numbers


def split_row(line: Line, heads: Heads, names: Names, sparse: bool = False) -> tuple[str, list[Number]]:
    """The label and the numbers. Labels may hold digits, so a known label goes first and then the count of heads."""
    words, width = _GLUED_NOTE.sub(" ", line.cells).split(), len(heads.labels)
    if heads.before or heads.after:
        for stop in (len(words) - heads.after, len(words)):
            numbers = leading_numbers(words[max(stop - width, 1) : max(stop, 0)])
            if len(numbers) == width:
                front = words[: stop - width]
                # A table with its own column of names also has row numbers, which then say less.
                skip = int(front[0].isdigit() and any(not number_of(word) for word in front[1:2]))
                skip = skip if names.leading(front[1:]) and " ".join(front[1:]) not in names.categories else 0
                count = names.leading(front[skip:]) or max(len(front) - heads.before, 1)
                return " ".join(front[skip : skip + count]), numbers
    known = names.leading(words)
    if known and len(numbers := _cells(words[known:], width)) <= width and (numbers or known == len(words)):
        return " ".join(words[:known]), numbers
    parsed = [number_of(word) for word in words]
    start = next((at for at, number in enumerate(parsed) if number and DECIMAL.search(number.text)), None)
    if start is None:
        start = len(words) if sparse and not known else max(len(words) - width, 1)
    numbers = _cells(words[start:], width)
    while not sparse and len(numbers) < width and start > 1 and (earlier := parsed[start - 1]):
        start, numbers = start - 1, [earlier, *numbers]
    extra = max(len(numbers) - width, 0)
    return " ".join(words[: start + extra]), numbers[extra:]


def read_indexed(lines: list[Line], start: int) -> tuple[Panel, int] | None:
    """A vector with no names. The index at the start of each line says which elements follow."""
    heads: list[str] = []
    numbers: list[Number] = []
    at, last = start, 0
    while at < len(lines):
        first, *words = _GLUED_NOTE.sub(" ", lines[at].cells).split()
        index = position_of(first) if "," not in first else None
        if index is None or index <= last or not words or not (number_of(words[0]) or numbers):
            break
        cells = _cells(words, len(words))
        heads += [f"[{index + offset}]" for offset in range(len(cells))]
        numbers += cells
        at, last = at + 1, index
    return (Panel(heads, [whole_row(ANY, numbers)], lines[start:at]), at) if numbers else None


def whole_row(label: str, numbers: list[Number]) -> Row:
    return Row(label, tuple(numbers), tuple(range(len(numbers))))


def read_named(heads: Heads, lines: list[Line], start: int) -> tuple[Panel, int] | None:
    """A line of names over a line of values."""
    width = len(heads.labels)
    for at in range(start + 1, min(start + 2 + MOST_NOTES, len(lines))):
        if number_of(lines[at].words[0]):
            numbers = _cells(_GLUED_NOTE.sub(" ", lines[at].cells).split(), width)
            is_row = len(numbers) != width and numbers[0].is_whole
            if is_row or len(numbers) > width or heads.before:
                return None
            return Panel(heads.labels[: len(numbers)], [whole_row(ANY, numbers)], [lines[start], lines[at]]), at + 1
        if not _NOTE_MARK.match(lines[at].words[0]) and lines[at].marks == lines[start].marks:
            break
    return None


def read_rows(
    heads: Heads, head_line: Line | None, lines: list[Line], start: int, names: Names, sparse: bool
) -> tuple[Panel, int] | None:
    """The rows from `start` on. In a `sparse` table, as of loadings, any cell may be blank."""
    width = len(heads.labels)
    found: list[tuple[Line, str, list[Number]]] = []
    seen: set[str] = set()
    pattern: set[int] = set()
    top = head_line or lines[start]
    at = end = start
    while at < len(lines) and at - end <= MOST_NOTES:
        line = lines[at]
        label, numbers = split_row(line, heads, names, sparse)
        is_known = names.is_label(label)
        if (line.is_prompted and not top.is_prompted and not is_known) or line.words[0].startswith("$"):
            break
        if (heading_of(line.text) and not is_known) or re.match(r"\[[0-9]+\]|Min\.", line.words[0]):
            break
        decimals = {number.decimals for number in numbers if not number.is_whole}
        is_full = len(numbers) == width and bool(label)
        if not numbers:
            is_row = sparse and label not in seen and _is_blank_row(line, label, head_line, names)
        elif at > end and found:
            is_row = label not in seen and bool(decimals) and decimals <= pattern and (is_full or is_known)
        elif at > end:
            is_row = is_known and bool(decimals)
        else:
            is_alike = bool(decimals) and (decimals <= pattern or not found) and not _has_note(line, label, numbers)
            is_row = bool(label) and (is_known or is_alike or (is_full and bool(decimals) and width > 1))
            is_row = is_row and (bool(decimals) or label not in seen) and not (found and _starts_table(line, names))
        if is_row:
            found.append((line, label, numbers))
            seen.add(label)
            pattern |= decimals
            end = at + 1
        elif looks_like_code(line) or _starts_table(line, names):
            break
        at += 1
    if not any(numbers for _, _, numbers in found) and not (sparse and found):
        return None
    places = _aligned_places(head_line, width, found) if any(len(row[2]) < width for row in found) else None
    rows = [
        whole_row(label, numbers) if len(numbers) in (0, width) else Row(label, tuple(numbers), places and places[at])  # type: ignore[arg-type]
        for at, (_, label, numbers) in enumerate(found)
    ]
    return Panel(heads.labels, rows, [*filter(None, [head_line]), *(line for line, _, _ in found)]), end


def _has_note(line: Line, label: str, numbers: list[Number]) -> bool:
    return len(line.words) > len(label.split()) + len(numbers) or len(label.split()) > 4


def _starts_table(line: Line, names: Names) -> bool:
    labels = names.split(line.words)
    return labels is not None and (len(labels) > 1 or names.is_head(labels[0]))


def _is_blank_row(line: Line, label: str, head_line: Line | None, names: Names) -> bool:
    if label in names.columns:
        return True
    margin = 0 if head_line is None else len(head_line.text) - len(head_line.text.lstrip())
    return not names.is_label(label) and display_width(line.text) < margin and not looks_like_code(line)


def _spans(line: Line) -> list[tuple[int, int]]:
    """Where each word starts and ends on the screen."""
    spans, at, column = [], 0, 0
    for word in re.finditer(r"\S+", line.cells):
        start = column + word.start() - at
        at, column = word.end(), start + display_width(word[0])
        spans.append((start, column))
    return spans


def _aligned_places(
    head_line: Line | None, width: int, found: list[tuple[Line, str, list[Number]]]
) -> list[tuple[int, ...]] | None:
    """The column of each number, if the table still has its layout: each column's numbers end under its head."""
    if head_line is None or any("\t" in line.text for line in (head_line, *(row[0] for row in found))):
        return None
    heads = _spans(head_line)[:width]
    column_at = {spot: column for column, (start, stop) in enumerate(heads) for spot in range(start, stop)}
    ends: dict[int, int] = {}
    places = []
    for line, label, numbers in found:
        spans, count = _spans(line), len(label.split())
        cells = spans[count : count + len(numbers)]
        if not count or spans[count - 1][1] >= heads[0][0] or len(cells) < len(numbers):
            return None
        row = [next((column_at[spot] for spot in range(*cell) if spot in column_at), -1) for cell in cells]
        if -1 in row or len(set(row)) < len(row):
            return None
        if any(ends.setdefault(column, stop) != stop for column, (_, stop) in zip(row, cells, strict=True)):
            return None
        places.append(tuple(row))
    return places
