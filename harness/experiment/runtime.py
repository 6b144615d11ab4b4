"""What all the cases of one process share: the settings, the models, the judge and the corpus."""

import copy
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from harness.cases.corpus import Corpus
from harness.cases.recorded import Recorded
from harness.config.settings import Arm
from harness.faithfulness.assessor import Assessor
from harness.models.cache import cache_folder
from harness.models.hub import Models

if TYPE_CHECKING:
    from harness.experiment.retrieval.lookup import Lookup


class Runtime:
    """Shared by all the cases of one process. `step` takes a short note on what is being done."""

    def __init__(
        self,
        arms: Sequence[Arm],
        models: Models,
        step: Callable[[str], None] = lambda text: None,
    ) -> None:
        self.arms, self.settings = list(arms), arms[0].settings
        self.models, self.step = models, step
        self.assessor = Assessor(self.settings, models)
        self.lookups: dict[str, Lookup] = {}
        self._corpora: dict[Path, Corpus] = {}
        self._recorded: dict[Path, Recorded] = {}

    def under(self, arms: Sequence[Arm]) -> "Runtime":
        """The same models and judge, for one case under some of the arms."""
        runtime = copy.copy(self)
        runtime.arms, runtime.settings, runtime.lookups = list(arms), arms[0].settings, {}
        return runtime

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
