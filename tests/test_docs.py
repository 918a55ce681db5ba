"""The examples in the README and the docs run, and print what they show."""

import doctest
import re
import shlex
import shutil

import pytest

from tests.support import FIXTURES, ROOT, run_cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(pycon|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


class LineChecker(doctest.OutputChecker):
    """Editors strip trailing spaces from Markdown, so those alone are ignored."""

    def check_output(self, want, got, optionflags):
        def stripped(text):
            return "".join(line.rstrip() + "\n" for line in text.replace("<BLANKLINE>", "").strip("\n").split("\n"))

        return super().check_output(stripped(want), stripped(got), optionflags | doctest.ELLIPSIS)


def run_python(block, namespace, page):
    marked = re.sub(r"(?m)^$(?=\n+(?!>>>|\n|\Z))", "<BLANKLINE>", block)
    test = doctest.DocTestParser().get_doctest(marked, namespace, page.name, str(page), 0)
    failures = []
    doctest.DocTestRunner(LineChecker(), optionflags=doctest.ELLIPSIS).run(test, out=failures.append, clear_globs=False)
    assert not failures, "".join(failures)
    namespace.update(test.globs)


def run_commands(block):
    for example in re.split(r"(?m)^\$ ", block.replace("\\\n", " "))[1:]:
        command, _, shown = example.partition("\n")
        program, *words = shlex.split(command, comments=True)
        if program == "rcompat-pca":
            status, out, err = run_cli(*words)
            assert status != 2 or "error" in shown, f"{command}\n{err}"
            assert any(LineChecker().check_output(shown, got, 0) for got in (out, err + out)), f"{command}\n{err}{out}"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.stem
)
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(FIXTURES, tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for kind, block in BLOCK.findall(page.read_text("utf-8")):
        if kind == "pycon":
            run_python(block, namespace, page)
        else:
            run_commands(block)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?ms)^```.*?^```$|`[^`\n]*`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
