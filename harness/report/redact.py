"""A copy of a run that can be shared."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from harness.config.report import RedactSettings
from harness.experiment.store import Packed, new_folder, write_config, write_results
from harness.records.errors import InputError
from harness.records.ledger import Claim, Ledger
from harness.records.passage import Passage
from harness.records.result import CaseResult, Run, RunInfo
from harness.report.build import write_report
from harness.report.masks import MASK, Patterns, Quotations, find_words, masked, vocabulary

_NAMES = {"id", "arm", "arms", "label", "passage", "passages", "citations", "symptoms", "variant", "kind", "name"}
"""Fields whose strings join records together, so that different ones must stay different."""


def write_redacted(run: Run, folder: Path, settings: RedactSettings | None = None) -> Run:
    """Write a masked run and its report into a new folder. The patterns add to those that the run was made with."""
    if folder.is_dir() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty. A redacted copy needs a folder of its own: choose another --out.")
    stored = RedactSettings.model_validate(run.info.settings.get("redact") or {})
    redactor = _Redactor(run, Patterns([*stored.patterns, *(settings.patterns if settings else ())]))
    cases = Packed(Packed.pack(redactor.case(result).model_dump_json().encode()) for result in run.cases)
    copy = Run(redactor.info(run.info), cases, new_folder(folder, "redacted"))
    write_results(copy, folder)
    write_config(copy.info.settings, folder)
    write_report(copy, folder)
    return copy


class _Redactor:
    """Knows the restricted passages of the whole run, since one case's passage can be another's distractor."""

    def __init__(self, run: Run, patterns: Patterns) -> None:
        self._patterns, self._quotations = patterns, Quotations()
        self._aliases: dict[str, str] = {}
        self._restricted: set[str] = set()
        for result in run.cases:
            for passage in _passages(result):
                if passage.access and passage.text not in self._restricted:
                    self._restricted.add(passage.text)
                    self._quotations.add(passage.text)

    def info(self, info: RunInfo) -> RunInfo:
        """The patterns name the secrets. A calibration quotes cases whose passages the run does not hold."""
        unquoted: dict[str, object] = {"disagreements": (), "splits": (), "drift": None, "verdicts": {}, "errors": {}}
        bare = {
            "redacted": True,
            "command": re.sub(r"redact[.=].*", "redact=…", info.command, flags=re.DOTALL),
            "settings": {name: value for name, value in info.settings.items() if name != "redact"},
            "calibration": info.calibration and info.calibration.model_copy(update=unquoted),
        }
        copy: RunInfo = self._rewrite(info.model_copy(update=bare), self._quoted)
        return copy.model_copy(update={"started": info.started, "version": info.version})

    def case(self, result: CaseResult) -> CaseResult:
        """Besides quotations, mask what rests on restricted passages and the words that only they hold."""
        passages = list(_passages(result))
        ids = {passage.id for passage in passages if passage.access or passage.text in self._restricted}
        secret = {text for p in passages if p.id in ids for text in (p.text, p.title, p.document) if text}
        public = {result.case.query, *(passage.text for passage in result.case.context if passage.id not in ids)}
        stems = vocabulary(secret) - vocabulary(map(self._quoted, public)) if secret else set()
        derived = [
            (claim, ledger.text[slice(*claim.span)] if claim.span else "")
            for ledger in (_ledgers(result) if ids else ())
            for claim in ledger.claims
            if _rests_on(claim, ids)
        ]
        paraphrases = Quotations({text for claim, said in derived for text in (claim.text, said)})
        secret |= {judged.reason for claim, _ in derived for judged in claim.votes} | {c.reason for c, _ in derived}

        @cache
        def mask(text: str) -> str:
            if text in secret:
                return MASK * len(text)
            found = (self._patterns.find(text), self._quotations.find(text), paraphrases.find(text))
            return masked(text, chain(*found, find_words(text, stems)))

        copy: CaseResult = self._rewrite(result, mask)
        return copy

    def _quoted(self, text: str) -> str:
        return masked(text, chain(self._patterns.find(text), self._quotations.find(text)))

    def _alias(self, name: str) -> str:
        if name not in self._aliases:
            hidden = self._quoted(name)
            self._aliases[name] = name if hidden == name else f"{hidden}-{len(self._aliases)}"
        return self._aliases[name]

    def _rewrite(self, value: Any, mask: Callable[[str], str], is_name: bool = False) -> Any:
        """Every string is masked unless its field is a fixed choice, so a new field is private by default."""
        match value:
            case str():
                return self._alias(value) if is_name else mask(value)
            case BaseModel():
                changed = {
                    name: self._rewrite(getattr(value, name), mask, name in _NAMES) for name in _free(type(value))
                }
                return value.model_copy(update=changed)
            case dict():
                return {self._alias(key): self._rewrite(item, mask, is_name) for key, item in value.items()}
            case tuple() | list():
                return type(value)(self._rewrite(item, mask, is_name) for item in value)
        return value


@cache
def _free(record: type[BaseModel]) -> list[str]:
    def is_choice(annotation: object) -> bool:
        return get_origin(annotation) is Literal or any(map(is_choice, get_args(annotation)))

    return [name for name, field in record.model_fields.items() if not is_choice(field.annotation)]


def _rests_on(claim: Claim, ids: set[str]) -> bool:
    return claim.forbidden or any(evidence.passage in ids for evidence in (*claim.evidence, *claim.conflicts))


def _passages(result: CaseResult) -> Iterator[Passage]:
    case = result.case
    yield from chain(
        case.context, case.retrieved or (), case.gold or (), case.distractors, filter(None, [case.conflict])
    )
    for variant in (*case.variants, *result.variants):
        yield from variant.passages


def _ledgers(result: CaseResult) -> Iterator[Ledger]:
    return filter(None, (result.answer, *(sample.ledger for variant in result.variants for sample in variant.samples)))
