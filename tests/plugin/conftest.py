import shutil
import sys

import pytest

from tests.support import FIXTURES


@pytest.fixture
def run(pytester, monkeypatch):
    """pytest, in this process. Libraries that it imports stay, since compiled ones cannot be imported twice."""

    def forget_only_tests(snapshot):
        for name in [name for name in sys.modules if name.startswith("test_")]:
            del sys.modules[name]

    monkeypatch.setattr("_pytest.pytester.SysModulesSnapshot.restore", forget_only_tests)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # a test is edited within the second
    return lambda *words: pytester.runpytest_inprocess("--r-script", "no-such-rscript", *words)


@pytest.fixture
def sample(pytester):
    """A user's project, with golden files of the first format. Gives a function that edits its tests."""
    shutil.copytree(FIXTURES / "golden-format" / "1", pytester.path, dirs_exist_ok=True)

    def edit(old, new):
        tests = pytester.path / "test_sample.py"
        assert old in tests.read_text("utf-8")
        tests.write_text(tests.read_text("utf-8").replace(old, new), "utf-8")

    return edit


@pytest.fixture
def goldens(pytester):
    """The bytes of every file under r_golden, by name."""
    return lambda: {path.name: path.read_bytes() for path in pytester.path.glob("r_golden/*/*")}
