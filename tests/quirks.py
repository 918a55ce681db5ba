"""R's printouts in fixtures/quirks.txt, by name."""

import re

import numpy as np

from tests.support import FIXTURES

_PARTS = re.split(r"(?m)^=== (\w+): .*\n", (FIXTURES / "quirks.txt").read_text("utf-8"))
QUIRKS = dict(zip(_PARTS[1::2], _PARTS[2::2], strict=True))


def numbers_of(name):
    """An unnamed matrix that R printed without wrapping."""
    return np.array([line.split()[1:] for line in QUIRKS[name].splitlines()[1:]], dtype=float)
