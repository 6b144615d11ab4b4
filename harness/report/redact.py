"""A copy of a run or a comparison that can be shared."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel

from harness.config.garbage import rare_collection
from harness.config.report import RedactSettings
from harness.config.secrets import remember, scrubbed, scrubbed_case, scrubbed_json
from harness.experiment.store import Packed, new_folder, write_config, write_results
from harness.records.errors import InputError
from harness.records.ledger import Claim, Ledger
from harness.records.passage import Passage
from harness.records.release import Comparison
from harness.records.result import CaseResult, Run, RunInfo
from harness.report.build import write_report
from harness.report.contacts import is_phone
from harness.report.masks import MASK, Echoes, Patterns, Quotations, find_words, masked, vocabulary

_T = TypeVar("_T")
_Mask = Callable[[str], str]

_NAMES = {
    *("id", "case", "label", "passage", "passages", "groups", "citations", "symptoms", "variant", "kind", "key"),
    *("arm", "arms", "name", "names", "a", "b", "better", "winner", "finalists"),
}
"""Fields whose strings join records together, so that different ones must stay different."""
_JSON = {"parameters", "response_format"}
"""Fields that must hold a JSON object, which a mask could break."""


@rare_collection()
def write_redacted(run: Run, folder: Path, settings: RedactSettings | None = None) -> Run:
    """Write a masked run and its report into a new folder. The patterns add to those that the run was made with."""
    require_empty(folder)
    redactor = _Redactor([run], settings)
    cases = Packed(Packed.pack(scrubbed_json(redactor.case(result)).encode()) for result in run.cases)
    copy = Run(redactor.info(run.info), cases, new_folder(folder, "redacted"))
    write_results(copy, folder)
    write_config(copy.info.settings, folder)
    write_report(copy, folder)
    return copy


def redacted_comparison(comparison: Comparison, runs: Sequence[Run], settings: RedactSettings) -> Comparison:
    """The comparison of some runs, masked by all that they hold. Its figures are those of the unmasked runs."""
    return scrubbed(_Redactor(runs, settings).comparison(comparison))


def require_empty(folder: Path) -> None:
    """Whatever else stood in a redacted copy's folder would be shared with it."""
    if folder.is_dir() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty. A redacted copy needs a folder of its own: choose another --out.")


class _Redactor:
    """Knows the restricted passages of whole runs, since one case's passage can stand in another's result."""

    def __init__(self, runs: Sequence[Run], settings: RedactSettings | None) -> None:
        remember()
        self._quotations = Quotations()
        self._aliases: dict[str, str] = {}
        self._restricted: set[str] = set()
        self._places: dict[str, list[tuple[Run, int]]] = defaultdict(list)
        ids: set[str] = set()
        for run in runs:
            ids.update(run.info.judge.settings.values())
            for position, result in enumerate(run.cases):
                self._places[result.id].append((run, position))
                for passage in _within(result, Passage):
                    ids.add(passage.id)
                    if passage.access and passage.text not in self._restricted:
                        self._restricted.add(passage.text)
                        self._quotations.add(passage.text)
        stored = (RedactSettings.model_validate(run.info.settings.get("redact") or {}) for run in runs)
        patterns = [pattern for each in (*stored, settings or RedactSettings()) for pattern in each.patterns]
        self._patterns = Patterns(patterns, {name for name in (*ids, *self._places) if not is_phone(name)})

    def info(self, info: RunInfo) -> RunInfo:
        """The patterns name the secrets. A calibration quotes cases whose passages the run does not hold."""
        unquoted: dict[str, object] = {"disagreements": (), "splits": (), "drift": None, "verdicts": {}, "errors": {}}
        bare = {
            "redacted": True,
            "command": re.sub(r"redact[.=].*", "redact=…", info.command, flags=re.DOTALL),
            "settings": {name: value for name, value in info.settings.items() if name != "redact"},
            "calibration": info.calibration and info.calibration.model_copy(update=unquoted),
        }
        copy = self._rewrite(info.model_copy(update=bare), self._quoted)
        return scrubbed(copy.model_copy(update={"started": info.started, "version": info.version}))

    def case(self, result: CaseResult) -> CaseResult:
        # A run that an earlier release stored may have keys among its tags.
        result = result.model_copy(update={"case": scrubbed_case(result.case)})
        return self._rewrite(result, self._mask([result]))

    def comparison(self, comparison: Comparison) -> Comparison:
        parts: dict[str, list[Any]] = {"changes": list(comparison.changes), "entries": list(comparison.entries)}
        by_case = defaultdict(list)
        for listed in parts.values():
            for index, part in enumerate(listed):
                by_case[part.case].append((listed, index))
        for case, places in by_case.items():
            mask = self._mask([run.cases[position] for run, position in self._places[case]])
            for listed, index in places:
                listed[index] = self._rewrite(listed[index], mask)
        notes = (*comparison.notes, "This is a redacted copy: private text is masked.")
        rest = self._rewrite(comparison.model_copy(update={"notes": notes, **dict.fromkeys(parts, ())}), self._quoted)
        return rest.model_copy(update={name: tuple(listed) for name, listed in parts.items()})

    def _mask(self, results: Sequence[CaseResult]) -> _Mask:
        """For the texts of one case. Private values are found in whole texts first, and then wherever they echo."""
        matches = {text: list(self._patterns.find(text)) for text in set(_within(results, str))}
        echoes = Echoes(text[slice(*span)] for text, spans in matches.items() for span in spans)
        passages = list(_within(results, Passage))
        closed = [passage for passage in passages if passage.access or passage.text in self._restricted]
        ids = {passage.id for passage in closed}
        secret = {text for p in closed for text in (p.text, p.title, p.document, p.authority) if text}
        public = {r.case.query for r in results} | {p.text for r in results for p in r.case.context if p.id not in ids}
        stems = vocabulary(secret) - vocabulary(map(self._quoted, public)) if secret else set()
        derived = list(_resting_on(ids, _within(results, Ledger))) if ids else []
        paraphrases = Quotations({text for claim, said in derived for text in (claim.text, said)})
        secret |= {judged.reason for claim, _ in derived for judged in claim.votes} | {c.reason for c, _ in derived}

        @cache
        def mask(text: str) -> str:
            if text in secret:
                return MASK * len(text)
            found = matches[text] if text in matches else self._patterns.find(text)
            others = (finder.find(text) for finder in (echoes, self._quotations, paraphrases))
            return masked(text, chain(found, *others, find_words(text, stems)))

        return mask

    def _quoted(self, text: str) -> str:
        return masked(text, chain(self._patterns.find(text), self._quotations.find(text)))

    def _alias(self, name: str) -> str:
        if name not in self._aliases:
            hidden = self._quoted(name)
            self._aliases[name] = name if hidden == name else f"{hidden}-{len(self._aliases)}"
        return self._aliases[name]

    def _rewrite(self, value: _T, mask: _Mask, field: str = "", choices: frozenset[object] = frozenset()) -> _T:
        """Every string is masked unless it is a fixed choice of its field, so a new field is private by default."""
        new: Any = value
        match value:
            case str() if field in _JSON and mask(value) != value:
                new = json.dumps({"masked": mask(value)}, ensure_ascii=False)
            case str() if value not in choices:
                new = self._alias(value) if field in _NAMES else mask(value)
            case BaseModel():
                fields = _choices(type(value)).items()
                changed = {name: self._rewrite(getattr(value, name), mask, name, fixed) for name, fixed in fields}
                new = value.model_copy(update=changed)
            case dict():
                new = {self._alias(key): self._rewrite(item, mask, field, choices) for key, item in value.items()}
            case tuple() | list():
                new = type(value)(self._rewrite(item, mask, field, choices) for item in value)
        return new  # type: ignore[no-any-return]


@cache
def _choices(record: type[BaseModel]) -> dict[str, frozenset[object]]:
    """Each field of a record, with the fixed choices that it has."""

    def literals(annotation: object) -> frozenset[object]:
        inner = get_args(annotation)
        return frozenset(inner) if get_origin(annotation) is Literal else frozenset().union(*map(literals, inner))

    return {name: literals(field.annotation) for name, field in record.model_fields.items()}


def _within(value: object, kind: type[_T]) -> Iterator[_T]:
    """Everything of a kind in a record, however deep and in whatever field."""
    todo = [value]
    while todo:
        match item := todo.pop():
            case _ if isinstance(item, kind):
                yield item
            case BaseModel():
                todo += vars(item).values()
            case dict():
                todo += item.values()
            case tuple() | list():
                todo += item


def _resting_on(ids: set[str], ledgers: Iterable[Ledger]) -> Iterator[tuple[Claim, str]]:
    """Each claim that has one of these passages as evidence, with its words in the answer."""
    for ledger in ledgers:
        for claim in ledger.claims:
            if claim.forbidden or any(each.passage in ids for each in (*claim.evidence, *claim.conflicts)):
                yield claim, ledger.text[slice(*claim.span)] if claim.span else ""
