"""The outline that HTML, Markdown and the terminal all render."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from harness.records.calibration import Disagreement, Split
from harness.report.fixes import Group, fix_lines
from harness.report.pairs import CaseRow
from harness.report.plots import Plot
from harness.report.summary import CaseSummary

NamedLines = Sequence[tuple[str, str]]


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
    replaced: bool = False
    """HTML has a view of its own in place of it."""
    data: Sequence[Mapping[str, object]] = ()
    """Unrounded rows for the CSV file, in place of `rows`."""


@dataclass(frozen=True)
class Page:
    """One report. With `single`, it is about its one case, and opens with that case in place of `headline`."""

    label: str
    headline: str
    judge: str
    notices: NamedLines = ()
    intro: NamedLines = ()
    scores: NamedLines = ()
    sections: Sequence[Section] = ()
    fixes: Sequence[Group] = ()
    names: Sequence[str] = ()
    """The arms or runs of a comparison. `pairs` holds their answers, and `finalists` the two to show first."""
    finalists: Sequence[str] = ()
    pairs: Sequence[CaseRow] = ()
    disagreements: Sequence[tuple[Disagreement, Split | None]] = ()
    cases: Sequence[CaseSummary] = ()
    single: bool = False
    details: NamedLines = ()
    started: str = ""
    command: str = ""
    settings: str = ""

    @property
    def opening(self) -> NamedLines:
        """What stands under the headline, in Markdown and the terminal."""
        return [*fix_lines(self.fixes), *self.intro, *self.scores, ("Judge", self.judge)]
