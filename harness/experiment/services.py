"""What the work on a case is given."""

import copy
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from harness.cases.corpus import Corpus
from harness.cases.recorded import Recorded
from harness.config.settings import Arm
from harness.faithfulness.assessor import Assessor
from harness.faithfulness.cache import cache_folder
from harness.models.hub import Models
from harness.records.case import Case
from harness.records.passage import Passage

if TYPE_CHECKING:
    from harness.experiment.retrieval.lookup import Lookup

POOL_SIZE = 500


def passage_pool(cases: Sequence[Case], seed: int) -> list[Passage]:
    """A seeded sample of the distinct passages of all cases. Its bound keeps a search of it constant for each case."""
    passages = list({p.text: p for case in cases for p in (*case.context, *(case.retrieved or ()))}.values())
    return passages if len(passages) <= POOL_SIZE else random.Random(seed).sample(passages, POOL_SIZE)


class Services:
    """Shared by all the cases of one process. `step` takes a short note on what is being done."""

    def __init__(
        self,
        arms: Sequence[Arm],
        models: Models,
        pool: Sequence[Passage] = (),
        step: Callable[[str], None] = lambda text: None,
    ) -> None:
        self.arms, self.settings = list(arms), arms[0].settings
        self.models, self.pool, self.step = models, pool, step
        self.assessor = Assessor(self.settings, models)
        self.lookups: dict[str, Lookup] = {}
        self._corpora: dict[Path, Corpus] = {}
        self._recorded: dict[Path, Recorded] = {}

    def under(self, arms: Sequence[Arm]) -> "Services":
        """The same models and judge, for one case under some of the arms."""
        services = copy.copy(self)
        services.arms, services.settings, services.lookups = list(arms), arms[0].settings, {}
        return services

    @property
    def corpus(self) -> Corpus | None:
        """The user's chunks, indexed on first use."""
        if (path := self.settings.corpus.path) and path not in self._corpora:
            self.step("Indexing the corpus")
            self._corpora[path] = Corpus(path, cache_folder(self.settings.cache.dir))
        return self._corpora[path] if path else None

    def recorded(self, path: Path) -> Recorded:
        """The contexts in a case file that is an arm of a sweep."""
        if path not in self._recorded:
            self._recorded[path] = Recorded(path)
        return self._recorded[path]
