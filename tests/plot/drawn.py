"""Reading back what was drawn, and what R draws."""

import numpy as np
import pandas as pd
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Polygon

from tests.support import FIXTURES


def in_r(name):
    """A table that tools/make_plot_fixtures.R wrote."""
    return pd.read_csv(FIXTURES / "plots" / f"{name}.csv", skiprows=1)


def blank(size=(6.4, 5.2)):
    figure = Figure(figsize=size, layout="constrained")
    FigureCanvasAgg(figure)
    return figure.add_subplot()


def markers(ax):
    return [layer for layer in ax.collections if isinstance(layer, PathCollection)]


def points(ax):
    return np.concatenate([layer.get_offsets() for layer in markers(ax)])


def labelled(ax):
    """Each label's point. The last text is the footnote."""
    return {text.get_text(): text.xy for text in ax.texts[:-1]}


def footnote(ax):
    return ax.texts[-1].get_text()


def arrow_tips(ax):
    return np.array([patch._posA_posB[1] for patch in ax.patches if isinstance(patch, FancyArrowPatch)])


def outlines(ax):
    return [patch.get_xy() for patch in ax.patches if isinstance(patch, Polygon)]


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def ticks(axis):
    return [text.get_text() for text in axis.get_ticklabels()]
