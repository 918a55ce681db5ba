"""R's make.names(unique = TRUE), which read.csv() applies to a header."""

from __future__ import annotations

from collections.abc import Sequence

from rcompat_pca.rprint.call import is_syntactic


def _valid_name(name: str) -> str:
    starts_well = name[:1].isalpha() or (name[:1] == "." and not name[1:2].isdecimal())
    valid = "".join(c if c.isalpha() or c.isdecimal() or c in "._" else "." for c in name)
    valid = valid if starts_well else "X" + valid
    return valid if is_syntactic(valid) else valid + "."


def make_names(names: Sequence[str]) -> list[str]:
    """Names that were already valid win a clash: `a b`, `a.b` become `a.b.1`, `a.b`."""
    valid = [_valid_name(name) for name in names]
    taken, used = set(valid), set()
    suffixes: dict[str, int] = {}
    for at in sorted(range(len(names)), key=lambda at: valid[at] != names[at]):
        stem = valid[at]
        if stem in used:
            while valid[at] in taken:
                suffixes[stem] = suffixes.get(stem, 0) + 1
                valid[at] = f"{stem}.{suffixes[stem]}"
            taken.add(valid[at])
        used.add(stem)
    return valid
