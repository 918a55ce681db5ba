"""Labels that avoid each other. They are placed as the figure is drawn, so any size and layout will do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection
from matplotlib.text import Annotation
from matplotlib.transforms import IdentityTransform

from rcompat_pca.model.arrays import Flags, Floats
from rcompat_pca.plot.canvas import GREY

# Lengths are in points. A label is tried at each gap from its point in each direction, and the cheapest place wins.
_GAPS = np.repeat([3.5, 6.0, 11.0, 17.0, 24.0, 33.0, 44.0, 58.0], 24)
_ANGLES = np.tile(np.linspace(0, 2 * np.pi, 24, endpoint=False), 8)
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_SIDES = (_DIRECTIONS * 1.6).clip(-1, 1)
_LEADER_FROM = 8.0
_PADDING = np.array([2.5, 0.6])
_COVERED_POINT, _COVERED_LINE, _CROSSED_LABEL, _TURNED_BACK = 45.0, 6.0, 12.0, 9.0


class Wish(NamedTuple):
    """A label would like to lie in the direction `towards` from its point; the length says how much."""

    anchor: Floats
    size: Floats
    towards: Floats


class Place(NamedTuple):
    centre: Floats
    leader: Floats | None


def place(wishes: Sequence[Wish], frame: Floats, points: Floats, lines: Floats) -> list[Place | None]:
    """Each label's place inside the frame, in turn, or None where it would cover an earlier one."""
    spots = np.concatenate([points, *(_along(*line) for line in lines)])
    costs = np.where(np.arange(len(spots)) < len(points), _COVERED_POINT, _COVERED_LINE)
    centres, halves = np.empty((0, 2)), np.empty((0, 2))
    places: list[Place | None] = []
    for anchor, size, towards in wishes:
        half = size / 2 + _PADDING
        ends = anchor + _DIRECTIONS * _GAPS[:, None]
        tried = ends + _SIDES * size / 2
        near = (np.abs(spots - anchor) < _GAPS[-1] + 2 * half).all(axis=1)
        cost = _GAPS - _TURNED_BACK * _DIRECTIONS @ towards + _within(tried, spots[near], half + 1) @ costs[near]
        for part in (0.25, 0.5, 0.75):
            cost += _CROSSED_LABEL * _within(anchor + (ends - anchor) * part, centres, halves).any(axis=1)
        is_outside = ((tried - half < frame[0]) | (tried + half > frame[1])).any(axis=1)
        cost[is_outside | _within(tried, centres, halves + half).any(axis=1)] = np.inf
        best = cost.argmin()
        if np.isinf(cost[best]):
            places.append(None)
            continue
        leader = np.array([anchor, ends[best]]) if _GAPS[best] > _LEADER_FROM else None
        places.append(Place(tried[best], leader))
        centres, halves = np.vstack([centres, tried[best]]), np.vstack([halves, half])
        if leader is not None:
            spots = np.concatenate([spots, _along(*leader)])
            costs = np.pad(costs, (0, len(spots) - len(costs)), constant_values=_COVERED_LINE)
    return places


def _within(these: Floats, those: Floats, reach: Floats) -> Flags:
    """For each pair, whether they are nearer than `reach` both across and up."""
    across, up = (np.abs(these[:, None, axis] - those[:, axis]) < reach[..., axis] for axis in (0, 1))
    both: Flags = across & up
    return both


def _along(start: Floats, end: Floats) -> Floats:
    return np.linspace(start, end, min(int(np.hypot(*(end - start)) / 3), 200) + 2)


class Labels(LineCollection):
    """The leader lines. Drawn before the texts, it first moves them into place, and says how many found none."""

    def __init__(self, ax: Axes, texts: Sequence[tuple[Annotation, Floats]], points: Floats, lines: Floats, note: str):
        super().__init__([], colors=GREY, linewidths=0.5, transform=IdentityTransform(), zorder=1.8)
        self._ax, self._texts, self._points, self._lines, self._note = ax, texts, points, lines, note
        self._footnote = ax.annotate(
            note, (1, 0), (-3, 3), xycoords="axes fraction", textcoords="offset points", ha="right", va="bottom",
            size=7, color=GREY, in_layout=False, zorder=6,
        )  # fmt: skip
        self.set_in_layout(False)
        ax.add_collection(self, autolim=False)

    def draw(self, renderer: RendererBase) -> None:
        pixels = self._ax.figure.dpi / 72

        def on_paper(data: Floats) -> Floats:
            return np.asarray(self._ax.transData.transform(data.reshape(-1, 2)) / pixels).reshape(data.shape)

        frame = self._ax.bbox.get_points() / pixels
        wishes = {}
        for text, towards in self._texts:
            anchor = on_paper(np.array(text.xy))
            text.set_visible(bool(((frame[0] <= anchor) & (anchor <= frame[1])).all()))
            if text.get_visible():
                wishes[text] = Wish(anchor, np.divide(text.get_window_extent(renderer).size, pixels), towards)
        places = place(list(wishes.values()), frame, on_paper(self._points), on_paper(self._lines))
        for (text, wish), found in zip(wishes.items(), places, strict=True):
            text.set_visible(found is not None)
            if found is not None:
                text.xyann = tuple(found.centre - wish.anchor)
        self.set_segments([found.leader * pixels for found in places if found and found.leader is not None])
        hidden = sum(found is None for found in places)
        self._footnote.set_text(f"{self._note} No room for {hidden} of the labels.".strip() if hidden else self._note)
        super().draw(renderer)
