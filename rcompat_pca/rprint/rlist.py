"""A named list of vectors and matrices, printed as R prints a list."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rcompat_pca.model.labelled import Matrix, Vector
from rcompat_pca.rprint.matrix import matrix_lines
from rcompat_pca.rprint.options import Options
from rcompat_pca.rprint.printout import Printout
from rcompat_pca.rprint.vector import omitted_line, shown_count, vector_lines


def labelled_lines(item: Matrix | Vector, options: Options) -> list[str]:
    return matrix_lines(item, options) if isinstance(item, Matrix) else vector_lines(item, options)


def list_lines(items: Mapping[str, list[str]], options: Options) -> list[str]:
    """A named list, from the lines of each item. max.print cuts it as it cuts a vector."""
    shown = list(items)[: shown_count(len(items), options)]
    lines = [line for name in shown for line in (f"${name}", *items[name], "")]
    return lines if len(shown) == len(items) else [*lines, omitted_line(f"{len(items) - len(shown)} entries")]


class RList(Printout):
    """Its items, under R's names, read as pandas attributes: `v.test` is `.v_test`."""

    def __init__(self, items: Mapping[str, Matrix | Vector]) -> None:
        self.parts = dict(items)

    def __getattr__(self, name: str) -> Any:
        item = vars(self).get("parts", {}).get(name.replace("_", "."))
        if item is None:
            raise AttributeError(f"there is no {name!r} here, only {', '.join(vars(self).get('parts', ()))}")
        return item.to_pandas()

    def __getitem__(self, name: str) -> Any:
        return self.parts[name.replace("_", ".")].to_pandas()

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(name.replace(".", "_") for name in self.parts)]

    def matrix(self, name: str) -> Matrix:
        item = self.parts[name]
        return item if isinstance(item, Matrix) else Matrix(item.values[:, None], item.names, (name,))

    def lines(self, options: Options) -> list[str]:
        return list_lines({name: labelled_lines(item, options) for name, item in self.parts.items()}, options)
