"""What the work on a case is given."""

import random
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from harness.config.settings import Arm
from harness.faithfulness.assessor import Assessor
from harness.models.hub import Models
from harness.records.case import Case
from harness.records.passage import Passage

if TYPE_CHECKING:
    from harness.cases.corpus import Corpus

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

    @cached_property
    def corpus(self) -> "Corpus | None":
        """The user's documents, indexed on first use."""
        if self.settings.corpus.path is None:
            return None
        from harness.cases.corpus import Corpus

        return Corpus(self.settings.corpus.path)
