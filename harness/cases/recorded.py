"""Case files as the arms of a sweep: each holds the same questions, over the contexts of one retrieval setup."""

from collections.abc import Callable, Sequence
from pathlib import Path

from harness.cases.load import load_cases
from harness.records.case import Case
from harness.records.errors import InputError


def file_arms(paths: Sequence[str], read: Callable[[Sequence[str]], list[Case]]) -> tuple[list[Case], list[str]]:
    """The cases of a sweep, and the override that makes each file an arm if all of them hold the same cases."""
    if len(paths) > 1 and all(Path(path).is_file() for path in paths):
        try:
            first = read(paths[:1])
            alike = all(_same_cases(first, read([path])) for path in paths[1:])
        except InputError:  # One may be a ledger for another, or lack the chosen ids. Read together, they will say.
            alike = False
        if alike:
            return first, ["retriever.cases=" + ",".join(path.replace(",", "\\,") for path in paths)]
    return read(paths), []


def _same_cases(one: Sequence[Case], other: Sequence[Case]) -> bool:
    """By id or, since exports have none, by several questions."""
    questions = {case.query for case in one}
    same_ids = {case.id for case in one} == {case.id for case in other}
    return questions == {case.query for case in other} and (same_ids or len(questions) > 1)


def _question(case: Case) -> tuple[object, ...]:
    return case.query, case.history, *sorted(case.filters.items())


class Recorded:
    """One such file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        cases = [case for case in load_cases(path) if not case.retrieve]
        self._by_id = {(case.id, case.query): case for case in cases}
        self._by_question = {_question(case): case for case in cases}

    def find(self, case: Case) -> Case:
        """This file's case for the same question. Exports have no ids, so the question alone will do."""
        if found := self._by_id.get((case.id, case.query)) or self._by_question.get(_question(case)):
            return found
        raise InputError(f"retriever.cases: {self._path} has no context for the question of case {case.id!r}.")
