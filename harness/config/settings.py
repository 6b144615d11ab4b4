"""The whole validated configuration."""

from harness.config.experiment import CorpusSettings, PolicySettings, SamplingSettings, VariantSettings
from harness.config.gates import GateSettings
from harness.config.judging import CacheSettings, JudgeSettings, RiskSettings
from harness.config.models import BudgetSettings, ExecutorSettings, GeneratorSettings
from harness.config.report import RedactSettings
from harness.config.retrieval import RetrieverSettings
from harness.records.base import Record
from harness.records.prompt import Prompt

DEFAULT_ARM = "default"
"""The name of the only arm, when nothing is swept."""


class Settings(Record):
    """Every setting of one run, or of one arm of a sweep. `prompt` is None when each case keeps its own."""

    generator: GeneratorSettings = GeneratorSettings()
    prompt: Prompt | None = None
    judge: JudgeSettings = JudgeSettings()
    variants: VariantSettings = VariantSettings()
    sampling: SamplingSettings = SamplingSettings()
    policy: PolicySettings = PolicySettings()
    retriever: RetrieverSettings = RetrieverSettings()
    corpus: CorpusSettings = CorpusSettings()
    risk: RiskSettings = RiskSettings()
    gates: GateSettings = GateSettings()
    redact: RedactSettings = RedactSettings()
    cache: CacheSettings = CacheSettings()
    budget: BudgetSettings = BudgetSettings()
    executor: ExecutorSettings = ExecutorSettings()


class Arm(Record):
    """One combination of a sweep's settings."""

    name: str
    settings: Settings
