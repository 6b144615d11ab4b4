"""The outline that HTML, Markdown and the terminal all render."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from harness.records.release import Change
from harness.report.brief import Brief
from harness.report.plots import Plot

Pairs = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Section:
    """A table, a plot or both. `name` names its files. The terminal shows only `key` sections."""

    name: str
    title: str
    note: str = ""
    header: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    plot: Plot | None = None
    key: bool = False
    folded: bool = False
    """HTML shows the table only on request."""
    data: Sequence[Mapping[str, object]] = ()
    """Unrounded rows for the CSV file, in place of `rows`."""

    @property
    def wide(self) -> bool:
        """Whether the table needs the whole width of the page."""
        crowded = len(self.header) > 3 or any(len(value) > 60 for row in self.rows for value in row)
        return crowded and not (self.folded and self.plot)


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
