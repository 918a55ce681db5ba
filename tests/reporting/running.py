"""Running the code that a report shows."""

import contextlib
import io
import re
import subprocess

from markdown_it import MarkdownIt


def code_blocks(markdown):
    blocks = {}
    for token in MarkdownIt().parse(markdown):
        if token.type == "fence":
            blocks[token.info] = blocks.get(token.info, "") + token.content
    return blocks


def without_call(text):
    return re.sub(r"(?s)Call:\n.*?\n\n", "", text)


def run_python(code, **names):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exec(code, names)
    return out.getvalue()


def run_r(code, folder):
    (folder / "script.R").write_text(code, "utf-8")
    done = subprocess.run(["Rscript", "script.R"], cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout
