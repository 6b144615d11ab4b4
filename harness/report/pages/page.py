"""The outline that HTML, Markdown and the terminal all render."""

from collections.abc import Sequence
from dataclasses import dataclass

from harness.records.release import Change
from harness.report.brief import Brief
from harness.report.plots import Plot

Pairs = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Section:
    """A table, a plot or both. `name` names the plot's file. The terminal shows only `key` sections."""

    name: str
    title: str
    note: str = ""
    header: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    plot: Plot | None = None
    key: bool = False
    plot_says_it: bool = False
    """The plot holds the table's figures, so HTML folds the table away."""


@dataclass(frozen=True)
class Page:
    """One report. With `single`, it is about its one case, and opens with that case in place of `headline`."""

    label: str
    headline: str
    judge: str
    notices: Pairs = ()
    lede: Pairs = ()
    scores: Pairs = ()
    sections: Sequence[Section] = ()
    changes: Sequence[Change] = ()
    cases: Sequence[Brief] = ()
    single: bool = False
    details: Pairs = ()
    command: str = ""
    settings: str = ""
