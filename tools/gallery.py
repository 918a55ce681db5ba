"""Draws the pictures in docs/gallery. Run `python tools/gallery.py [FOLDER]` with the plot extra and a CJK font."""

import io
import sys
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

import rcompat_pca as r
from rcompat_pca.plot.figures import rendered

ROOT = Path(__file__).parent.parent
DATA = ROOT / "fixtures" / "data"
DPI = 90


def ellipse_before_and_after(ax):
    turns = 2 * np.pi * np.arange(1, 51) / 50
    points = np.column_stack([8 * np.cos(turns + 3 * np.pi / 7) + 3, 6 * np.sin(turns)])
    figure = ax.figure
    ax.remove()
    figure.set_size_inches(6.4, 3.2)
    before, after = figure.subplots(1, 2, sharex=True, sharey=True)
    before.scatter(*points.T, s=20, color="#0072B2", linewidths=0)
    before.set(title="Before", xlabel="x", ylabel="y", aspect="equal")
    before.tick_params(labelsize=9)
    r.plot.individuals(r.mathematica.principal_components(points), labels=False, title="After", ax=after)


def pictures():
    students = r.princomp(DATA / "students.csv", cor=True)
    decathlon = r.PCA(DATA / "decathlon.csv", quanti_sup=["Rank", "Points"])
    iris, notes = (r.read_table(DATA / f"{name}.csv") for name in ("iris", "banknotes"))
    flowers, banknotes = r.prcomp(iris.iloc[:, :4], scale=True), r.princomp(notes.iloc[:, :6])
    plot = r.plot
    return {
        "students-scree": partial(plot.scree, students, y="variance", style="lines", rules=["kaiser", "85%"]),
        "students-biplot": partial(plot.biplot, students),
        "students-loadings": partial(plot.loadings, students),
        "decathlon-scree": partial(plot.scree, decathlon, rules=True),
        "decathlon-individuals": partial(plot.individuals, decathlon, color_by="cos2", supplementary=False),
        "decathlon-categories": partial(
            plot.individuals, decathlon, groups="Competition", ellipse="confidence", labels=False
        ),
        "decathlon-variables": partial(plot.variables, decathlon, color_by="contrib"),
        "decathlon-contributions": partial(plot.contributions, decathlon, (1, 2)),
        "decathlon-heatmap": partial(plot.heatmap, decathlon, cluster=True),
        "iris": partial(plot.individuals, flowers, groups=iris["Species"], ellipse="concentration"),
        "banknotes": partial(plot.biplot, banknotes, scale=0, groups=notes["genuine"], ellipse="concentration"),
        "ellipse": ellipse_before_and_after,
    }


def main(folder):
    folder.mkdir(exist_ok=True)
    for name, draw in pictures().items():
        png = rendered(lambda ax, draw=draw: draw(ax=ax), "png", dpi=DPI)
        # A palette keeps the repository small.
        small = Image.open(io.BytesIO(png)).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE)
        small.save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "gallery")
