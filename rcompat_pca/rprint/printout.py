"""Objects that show as R's text in print(), the REPL and a notebook."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable

from rcompat_pca.rprint.options import Options, current_options


class Printout(ABC):
    @abstractmethod
    def lines(self, options: Options) -> list[str]:
        """What R's print() writes, line by line."""

    def __repr__(self) -> str:
        # print() adds the last newline itself.
        return "\n".join(self.lines(current_options()))


def joined(lines: Iterable[str]) -> str:
    """Lines as R writes them, final newline included."""
    return "\n".join([*lines, ""])
