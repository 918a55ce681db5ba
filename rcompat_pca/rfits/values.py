"""R's vectors and lists with their attributes, as plain records."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from rcompat_pca.model.arrays import Floats
from rcompat_pca.model.labelled import Labels, Matrix, Vector, label_texts
from rcompat_pca.model.source import Table

Kind = Literal["logical", "integer", "double", "character", "list"]


class Opaque(NamedTuple):
    """A function, an environment or the like: no part of a fit's numbers."""

    kind: str


class Malformed(Exception):
    """An object lacks what its class promises."""


@dataclass(frozen=True, eq=False)
class RVector:
    """`items` is a float64 array for logical, integer and double vectors, with NaN for NA; else a list.

    R's NULL is None.
    """

    kind: Kind
    items: Any
    attributes: Mapping[str, object] = field(default_factory=dict)

    @classmethod
    def of_numbers(cls, kind: Kind, values: object, **attributes: object) -> RVector:
        given = {name.rstrip("_"): value for name, value in attributes.items() if value is not None}
        return cls(kind, np.asarray(values, dtype=np.float64).ravel(order="F"), given)

    @classmethod
    def of_labels(cls, labels: Labels | None) -> RVector | None:
        return None if labels is None else cls("character", label_texts(labels))

    @classmethod
    def of_vector(cls, vector: Vector) -> RVector:
        return cls.of_numbers("double", vector.values, names=cls.of_labels(vector.names))

    @classmethod
    def of_matrix(cls, matrix: Matrix, class_name: str | None = None) -> RVector:
        return cls.of_numbers(
            "double",
            matrix.values,
            dim=cls.of_numbers("integer", matrix.values.shape),
            dimnames=cls("list", [cls.of_labels(matrix.rows), cls.of_labels(matrix.columns)]),
            class_=cls.of_labels([class_name]) if class_name else None,
        )

    @classmethod
    def of_parts(cls, parts: Mapping[str, object], class_name: str) -> RVector:
        attributes = {"names": cls.of_labels(list(parts)), "class": cls.of_labels([class_name])}
        return cls("list", list(parts.values()), attributes)

    @property
    def is_numeric(self) -> bool:
        return self.kind not in ("character", "list")

    @property
    def names(self) -> list[str | None] | None:
        return _texts(self.attributes.get("names"))

    @property
    def classes(self) -> list[str | None]:
        return _texts(self.attributes.get("class")) or []

    def get(self, name: str) -> object:
        """A list's part, or None."""
        names = self.names or []
        return self.items[names.index(name)] if self.kind == "list" and name in names else None

    def part(self, name: str) -> RVector:
        found = self.get(name)
        if not isinstance(found, RVector):
            raise Malformed(f"it has no ${name}")
        return found

    def numbers(self, name: str, count: int | None = None) -> Floats:
        part = self.part(name)
        if not part.is_numeric or count not in (None, len(part.items)):
            raise Malformed(f"its ${name} is not {'' if count is None else f'{count} '}numbers")
        values: Floats = part.items
        return values

    def vector(self, name: str) -> Vector:
        return Vector(self.numbers(name), self.part(name).names)

    def matrix(self, name: str, n_columns: int | None = None) -> Matrix:
        """A matrix, or a data frame of numbers, which older FactoMineR releases stored instead."""
        if isinstance(frame := self.get(name), Table):
            matrix = frame.to_matrix()
        else:
            values, shape = self.numbers(name), self.part(name).attributes.get("dim")
            if not isinstance(shape, RVector) or len(shape.items) != 2 or shape.items.prod() != len(values):
                raise Malformed(f"its ${name} is not a matrix")
            labels = self.part(name).attributes.get("dimnames")
            rows, columns = map(_texts, labels.items) if isinstance(labels, RVector) else (None, None)
            matrix = Matrix(values.reshape(shape.items.astype(int), order="F"), rows, columns)
        if n_columns not in (None, matrix.values.shape[1]):
            raise Malformed(f"its ${name} has {matrix.values.shape[1]} columns, not {n_columns}")
        return matrix


def _texts(value: object) -> list[str | None] | None:
    return list(value.items) if isinstance(value, RVector) and value.kind == "character" else None
