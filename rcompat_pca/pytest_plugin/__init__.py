"""The pytest plugin: the fixture `r_golden`, and `--r-record`.

pytest loads this in every project that has the package, so nothing heavy is imported until the fixture is used.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import pytest

from rcompat_pca.pytest_plugin.ledger import Ledger

if TYPE_CHECKING:
    from rcompat_pca.pytest_plugin.fixture import RGolden

_LEDGER = pytest.StashKey[Ledger]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("rcompat-pca", "golden files from R")
    group.addoption("--r-record", action="store_true", help="run R, and write the golden files of the selected tests")
    group.addoption("--r-script", default="Rscript", metavar="PATH", help="the Rscript that --r-record runs")


def pytest_configure(config: pytest.Config) -> None:
    config.stash[_LEDGER] = Ledger()
    config.pluginmanager.register(config.stash[_LEDGER])


@pytest.fixture
def r_golden(request: pytest.FixtureRequest) -> RGolden:
    """What R gives for some code and data: recorded by `pytest --r-record`, and replayed with no R.

    `r_golden("prcomp(d, scale. = TRUE)", d=data).assert_matches(port)`
    """
    from rcompat_pca.pytest_plugin.fixture import RGolden

    return RGolden(request.node, request.config.stash[_LEDGER])
