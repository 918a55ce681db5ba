"""What made a verdict, so that it can be made again."""

from __future__ import annotations

import platform

import numpy as np

from rcompat_pca import __version__


def versions() -> dict[str, str]:
    return {"rcompat-pca": __version__, "python": platform.python_version(), "numpy": np.__version__}
