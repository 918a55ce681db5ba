"""Reading the values of options."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable, Sequence

from rcompat_pca.model.choose import RPositions

_POSITIONS = re.compile(r"(-?)\(?(\d{1,7})(?::-?(\d{1,7}))?\)?")


def _positions(text: str) -> list[int] | None:
    numbers: list[int] = []
    for part in text.split(","):
        match = _POSITIONS.fullmatch(part.strip())
        if not match:
            return None
        first, last = int(match[2]), int(match[3] or match[2])
        step = 1 if first <= last else -1
        numbers += (-number if match[1] else number for number in range(first, last + step, step))
    return numbers


def names_or_positions(text: str) -> RPositions | list[str]:
    """`a,b` are names; `1:4`, `1,3` and `-5` are R's positions."""
    numbers = _positions(text)
    return [name.strip() for name in text.split(",")] if numbers is None else RPositions(tuple(numbers))


def whole_numbers(text: str) -> list[int]:
    numbers = _positions(text)
    if numbers is None:
        raise argparse.ArgumentTypeError(f"expected whole numbers, as in 1,2 or 1:3, not {text!r}")
    return numbers


def numbers(text: str) -> list[float]:
    try:
        return [float(part) for part in text.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected numbers between commas, not {text!r}") from None


def some_of(choices: Sequence[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        chosen = [part.strip() for part in text.split(",")]
        for name in set(chosen) - set(choices):
            raise argparse.ArgumentTypeError(f"there is no {name!r}: choose from {', '.join(choices)}")
        return chosen

    return parse
