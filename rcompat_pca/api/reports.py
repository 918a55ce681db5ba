"""Reports of a fit or of a verdict."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from rcompat_pca.dialects.fit import as_fit
from rcompat_pca.model.errors import InputError
from rcompat_pca.model.files import written_whole
from rcompat_pca.reporting import as_html, as_markdown, as_text
from rcompat_pca.reporting.of_verdict import verdict_document
from rcompat_pca.verifier.verdict import Verdict

if TYPE_CHECKING:
    from rcompat_pca.reporting.origin import Origin

FilePath: TypeAlias = str | os.PathLike[str]

FORMATS = {"text": as_text.render, "markdown": as_markdown.render, "html": as_html.render}
_SUFFIXES = {"txt": "text", "md": "markdown", "htm": "html"}


def report(
    fit_or_verdict: Any,
    path: FilePath | None = None,
    format: str | None = None,
    *,
    title: str | None = None,
    keep: int | float | str | None = None,
    plots: bool = True,
    groups: Any = None,
) -> str:
    """A whole analysis, or a verdict, as "text", "markdown" or "html". It is returned, and written to `path` if given.

    The format follows the path's suffix, and is text without one. `keep` is the number of components to describe,
    or a rule of `n_components` ("80%"). `groups` colours the rows in the plots, as in `plot.individuals`.
    """
    return write_report(fit_or_verdict, path, format=format, title=title, keep=keep, plots=plots, groups=groups)


def write_report(
    fit_or_verdict: Any,
    path: FilePath | None,
    inputs: Iterable[FilePath | None] = (),
    *,
    format: str | None = None,
    title: str | None = None,
    keep: int | float | str | None = None,
    plots: bool = True,
    groups: Any = None,
    origin: Origin | None = None,
) -> str:
    """`report` for the command line, which knows the `inputs` that must not be overwritten and how it read them."""
    format = report_format(path, format)
    if isinstance(fit_or_verdict, Verdict):
        if keep is not None or groups is not None:
            raise InputError("keep and groups go with a fit, not with a verdict: leave them out")
        document = verdict_document(fit_or_verdict, title)
    else:
        from rcompat_pca.reporting.of_fit import fit_document

        fit = as_fit(fit_or_verdict)
        inputs = [*inputs, fit.file]
        document = fit_document(fit, title, keep, plots and format != "text", groups, origin)
    text = FORMATS[format](document)
    if path is not None:
        with written_whole(path, inputs) as draft:
            draft.write_bytes(text.encode())
    return text


def report_format(path: FilePath | None, format: str | None = None) -> str:
    """The format that is named, or else the one that the path's suffix stands for."""
    asked = str(format or ("text" if path is None else Path(path).suffix[1:])).lower()
    if (name := _SUFFIXES.get(asked, asked)) in FORMATS:
        return name
    if format:
        raise InputError(f"format must be 'text', 'markdown' or 'html', not {format!r}")
    raise InputError(f"cannot tell a report's format from the name {path}: end it in .html, .md or .txt")
