"""R's unevaluated expressions, as the Call of a fit holds them. Nothing here runs one."""

from __future__ import annotations

from typing import NamedTuple


class Symbol(NamedTuple):
    """A name. The empty one is an argument that was left out, as in `d[, 1]`."""

    name: str


class Language(NamedTuple):
    """A call. Each argument is a name, or None, and a value."""

    function: object
    arguments: tuple[tuple[str | None, object], ...]

    @classmethod
    def of(cls, function: str, *values: object) -> Language:
        return cls(Symbol(function), tuple((None, value) for value in values))

    @property
    def name(self) -> str | None:
        return self.function.name if isinstance(self.function, Symbol) else None

    def argument(self, name: str) -> object:
        return dict(self.arguments).get(name)


# How tightly each operator binds, from the manual page ?Syntax.
_LOOSEST_FIRST = (
    "<- <<-",
    "~",
    "| ||",
    "& &&",
    "!",
    "< > <= >= == !=",
    "+ -",
    "* /",
    "%%",
    ":",
    "sign",
    "^",
    "$ @ :: :::",
)
_POWER = {operator: power for power, row in enumerate(_LOOSEST_FIRST, 1) for operator in row.split()}
PREFIX_POWER = {"~": _POWER["~"], "!": _POWER["!"], "-": _POWER["sign"], "+": _POWER["sign"]}
SUBSCRIPT_POWER = _POWER["$"]
FROM_THE_RIGHT = ("^", "<-", "<<-")


def infix_power(operator: str) -> int:
    """0 for what is not an infix operator."""
    if len(operator) > 1 and operator[0] == operator[-1] == "%":
        return _POWER["%%"]
    return 0 if operator in ("!", "sign") else _POWER.get(operator, 0)
