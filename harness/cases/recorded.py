"""Case files as the arms of a sweep: each holds the same questions, over the contexts of one retrieval setup."""

from pathlib import Path

from harness.cases.load import load_cases
from harness.records.case import Case
from harness.records.errors import InputError


class Recorded:
    """One such file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        cases = [case for case in load_cases(path) if not case.retrieve]
        self._by_id = {(case.id, case.query): case for case in cases}
        self._by_question = {(case.query, case.history, *sorted(case.filters.items())): case for case in cases}

    def find(self, case: Case) -> Case:
        """This file's case for the same question. Exports have no ids, so the question alone will do."""
        question = case.query, case.history, *sorted(case.filters.items())
        if found := self._by_id.get((case.id, case.query)) or self._by_question.get(question):
            return found
        raise InputError(f"retriever.cases: {self._path} has no context for the question of case {case.id!r}.")
