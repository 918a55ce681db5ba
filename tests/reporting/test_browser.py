"""The page in headless Chromium."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

import rcompat_pca as r

pytestmark = pytest.mark.browser

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
LABELS = ["<script>document.title = 'ran'</script>", "<img src=x onerror=\"document.title = 'ran'\">", "w" * 150]
# The report runs no script, so a page around it takes the measurements.
FRAME = """<!DOCTYPE html><iframe style="width: {width}px; border: 0" srcdoc="{page}"></iframe><pre></pre><script>
onload = () => {{
  const page = frames[0].document;
  document.querySelector("pre").textContent = JSON.stringify({{
    title: page.title,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    pictures: [...page.images].map(image => image.naturalWidth > 0 && image.width > 300),
    scripts: page.scripts.length,
    cells: [...page.querySelectorAll("td")].map(cell => cell.textContent),
  }});
}};
</script>"""


def chromium(page, *flags):
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert program, "these tests need Chromium on PATH"
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [program, *FLAGS.split(), *as_root, f"--user-data-dir={page.parent / 'profile'}", *flags, page.as_uri()]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=120).stdout


@pytest.fixture
def page(usarrests):
    return r.report(r.princomp(usarrests.set_axis([*LABELS, "Rape"], axis=1), cor=True), format="html")


@pytest.mark.parametrize("width", [360, 1200])
def test_the_page_fits_shows_its_pictures_and_keeps_labels_as_text(page, width, tmp_path):
    (tmp_path / "frame.html").write_text(FRAME.format(width=width, page=html.escape(page)), "utf-8")
    dom = chromium(tmp_path / "frame.html", "--dump-dom")
    seen = json.loads(html.unescape(re.search(r"</iframe><pre>(.*?)</pre>", dom)[1]))
    assert set(LABELS) <= set(seen.pop("cells"))
    assert seen == {"title": "Principal component analysis", "overflow": 0, "pictures": [True] * 6, "scripts": 0}


def test_it_prints_on_a_few_pages(page, tmp_path):
    (tmp_path / "report.html").write_text(page, "utf-8")
    chromium(tmp_path / "report.html", f"--print-to-pdf={tmp_path / 'report.pdf'}")
    assert 3 <= len(re.findall(rb"/Type /Page\b", (tmp_path / "report.pdf").read_bytes())) <= 9
