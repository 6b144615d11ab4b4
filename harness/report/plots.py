"""Plots as SVG. Labels stay text, so the viewer's own fonts draw Chinese and join Arabic."""

import io
import textwrap
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from harness.report.escape import line

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_INK, _MUTED, _ACCENT, _RULE = "#1f2430", "#5b6472", "#24578f", "#d9dde3"
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "harness",
    "text.parse_math": False,
    "text.usetex": False,
    "text.color": _INK,
    "font.size": 9.5,
    "font.family": "sans-serif",
    "font.sans-serif": ["Liberation Sans", "Arial", "Helvetica", "DejaVu Sans"],
    "axes.edgecolor": _RULE,
    "axes.labelcolor": _MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
}


@dataclass(frozen=True)
class Plot:
    """A plot that is drawn when first asked for. `size` is that of the axes, in inches."""

    size: tuple[float, float]
    draw: Callable[["Axes"], None]

    @cached_property
    def svg(self) -> bytes:
        """The same bytes for the same data."""
        import matplotlib
        from matplotlib.figure import Figure

        drawn = io.BytesIO()
        with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
            figure = Figure(self.size)
            self.draw(figure.add_axes((0, 0, 1, 1)))
            figure.savefig(drawn, format="svg", bbox_inches="tight", metadata={"Date": None, "Creator": None})
        return drawn.getvalue()


class Cell(NamedTuple):
    """`shade` runs from 0 to 1. The text says the same without colour."""

    shade: float
    text: str


class Point(NamedTuple):
    """A labelled value with its interval, if it has one."""

    label: str
    value: float
    low: float | None = None
    high: float | None = None


def grid(rows: Sequence[str], columns: Sequence[str], cells: Sequence[Sequence[Cell]], caption: str) -> Plot:
    """A heatmap with its figures written in."""
    lines = max(cell.text.count("\n") + 1 for row in cells for cell in row)
    width = min(1.5, max(0.95, 3.4 / len(columns)))

    def draw(axes: "Axes") -> None:
        shades = [[cell.shade for cell in row] for row in cells]
        axes.pcolormesh(shades, cmap="Blues", vmin=-0.08, vmax=1.15, edgecolors="white", linewidth=2)
        for y, row in enumerate(cells):
            for x, cell in enumerate(row):
                colour = "white" if cell.shade > 0.62 else _INK
                axes.text(x + 0.5, y + 0.5, cell.text, ha="center", va="center", color=colour)
        axes.set_xticks([x + 0.5 for x in range(len(columns))], [_label(c, int(width * 13), 4) for c in columns])
        axes.set_yticks([y + 0.5 for y in range(len(rows))], [_label(row, 30, 2) for row in rows])
        axes.xaxis.tick_top()
        axes.invert_yaxis()
        axes.set_frame_on(False)
        axes.set_xlabel(caption)

    return Plot((width * len(columns), (0.2 + 0.2 * lines) * len(rows)), draw)


def bars(counts: Sequence[tuple[str, int]], caption: str) -> Plot:
    """Counts, top to bottom."""

    def draw(axes: "Axes") -> None:
        drawn = axes.barh(range(len(counts)), [number for _, number in counts], height=0.6, color=_ACCENT)
        axes.bar_label(drawn, [f"{number:,}" for _, number in counts], padding=3)
        axes.set_yticks(range(len(counts)), [_label(label, 30, 2) for label, _ in counts])
        axes.set(xticks=[], xlabel=caption, ylim=(len(counts) - 0.5, -0.5))
        axes.spines["bottom"].set_visible(False)

    return Plot((2.4, 0.38 * len(counts)), draw)


def intervals(points: Sequence[Point], caption: str) -> Plot:
    """Differences against zero. One whose interval leaves out zero has a filled marker."""

    def draw(axes: "Axes") -> None:
        axes.axvline(0, color=_MUTED, linewidth=0.8, linestyle="--")
        for y, point in enumerate(points):
            clear = False
            if point.low is not None and point.high is not None:
                clear = not point.low <= 0 <= point.high
                axes.plot([point.low, point.high], [y, y], color=_ACCENT)
            axes.plot(point.value, y, "o", color=_ACCENT, markerfacecolor=_ACCENT if clear else "white")
        axes.set_yticks(range(len(points)), [_label(point.label, 44, 1) for point in points])
        axes.locator_params("x", nbins=5)
        axes.set(xlabel=caption, ylim=(len(points) - 0.5, -0.5))

    return Plot((2.8, 0.32 * len(points)), draw)


def scatter(points: Sequence[tuple[float, Point]], x_label: str, y_label: str) -> Plot:
    """Shares against an amount. A legend of marker shapes names the points, which may coincide."""

    def draw(axes: "Axes") -> None:
        marks = []
        for index, (x, point) in enumerate(points):
            colour = f"C{index % 10}"
            if point.low is not None and point.high is not None:
                axes.plot([x, x], [point.low, point.high], color=colour, alpha=0.5)
            marks += axes.plot(x, point.value, "os^Dv<>P*X"[index % 9], color=colour, markersize=7)
        labels = [_label(point.label, 50, 2) for _, point in points]
        axes.legend(marks, labels, loc="upper left", bbox_to_anchor=(0, -0.2), frameon=False)
        axes.locator_params("x", nbins=5)
        axes.set(xlabel=x_label, ylabel=y_label, ylim=(-0.05, 1.05), xlim=(0, 1.15 * max(x for x, _ in points)))

    return Plot((4.2, 2.4), draw)


def curve(points: Sequence[tuple[float, float]], x_label: str, y_label: str) -> Plot:
    """A share against a whole number."""

    def draw(axes: "Axes") -> None:
        axes.plot(*zip(*points, strict=True), "o-", color=_ACCENT, markersize=4)
        axes.locator_params("x", integer=True)
        axes.grid(axis="y", color=_RULE, linewidth=0.6)
        axes.set(xlabel=x_label, ylabel=y_label, ylim=(-0.05, 1.05))

    return Plot((4.2, 2.2), draw)


def _label(text: str, width: int, lines: int) -> str:
    """Wrapped to `width` Latin letters. A CJK character is about twice as wide as one."""
    flat = line(text)
    width = width * len(flat) // (len(flat) + sum(character >= "\u2e80" for character in flat)) if flat else width
    wrapped = textwrap.wrap(flat, width)
    return "\n".join(wrapped[:lines]) + ("…" if len(wrapped) > lines else "")
