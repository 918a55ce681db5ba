"""Parsing an .rds or .RData file into rdata's tree of R objects."""

from __future__ import annotations

import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from rcompat_pca.model.errors import InputError

if TYPE_CHECKING:
    from rdata.parser import RData


def parse_r_file(path: str | os.PathLike[str], name: str | None = None) -> RData:
    """The file's tree, of which nothing is evaluated. Messages call the file `name`."""
    from rcompat_pca.sources.rparser import parse_tree

    name = name or os.fspath(path)
    try:
        data = Path(path).expanduser().read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from error
    try:
        with warnings.catch_warnings(action="ignore"):  # about suffixes, where we go by the content
            return parse_tree(data)
    except MemoryError:
        raise
    except Exception as error:  # rdata has no error type of its own
        raise InputError(
            f"cannot read {name} as an R file ({str(error)[:100] or type(error).__name__}): it is damaged, or holds "
            "what only R can read. Save the object alone with saveRDS()"
        ) from error
