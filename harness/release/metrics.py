"""A run as pandas tables. What is unknown is `pd.NA`, and stays out of every mean."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import pandas as pd

from harness.config.settings import DEFAULT_ARM
from harness.records.result import CaseResult, Run
from harness.release.answerable import context_answers, question_key
from harness.release.measures import MAIN, METRICS, VARIANT_METRICS, Answer, answers, measure
from harness.release.stability import any_known, varies

_Row = tuple[Any, ...]
TAG = "tags."

_TYPES = {
    **dict.fromkeys(METRICS, "Float64"),
    **dict.fromkeys(("repeat", "claims", "start", "end", "rank", "generated"), "Int64"),
    **dict.fromkeys(("counted", "healthy", "stale", "forbidden", "reviewed", "provisional"), "boolean"),
    **dict.fromkeys(("varies", "answerable"), "boolean"),
}
_KEY = ["arm", "case"]
_PLACE = [*_KEY, "variant", "variant_id", "repeat"]
_CASE = [*_KEY, "status", "error", "query", "answer", "outcome", "claims", "cause", "passages", "generated"]
_SAMPLE = [*_PLACE, "counted", "answer", "outcome", "error", "healthy", *METRICS]
_CLAIM = [*_PLACE, "text", "start", "end", "verdict", "risk", "reason", "evidence", "stale", "forbidden", "reviewed"]
_HYPOTHESIS = [*_KEY, "rank", "cause", "confidence", "provisional", "summary", "next_action"]
_CULPRIT = [*_KEY, "passage", "text", "cause"]


@dataclass(frozen=True)
class Tables:
    """The flat tables of one run, and the summaries made from them. Each case weighs the same in a mean."""

    cases: pd.DataFrame
    """One row an arm and case, with every metric and a `tags.NAME` column a tag. The index is that of `run.cases`."""
    samples: pd.DataFrame
    """One row an answer. Only `counted` ones enter rates: the others were drawn because of what earlier ones showed."""
    claims: pd.DataFrame
    """One row a claim of a counted answer."""
    hypotheses: pd.DataFrame
    culprits: pd.DataFrame

    def arms(self) -> pd.DataFrame:
        """Every metric for each arm."""
        return _means(self.cases, ["arm"])

    def variants(self) -> pd.DataFrame:
        """Every metric for each arm and kind of variant."""
        counted = self.samples[self.samples["counted"]]
        per_case = counted.groupby([*_KEY, "variant"], sort=False)[list(METRICS)].mean().reset_index()
        return _means(per_case, ["arm", "variant"])

    def slices(self) -> pd.DataFrame:
        """Every metric for each arm, tag and value of the tag."""
        tags = [column for column in self.cases if str(column).startswith(TAG)]
        tagged = self.cases.melt(["arm", *METRICS], tags, var_name="tag").dropna(subset="value")
        table = _means(tagged.assign(tag=tagged["tag"].astype("string").str.removeprefix(TAG)), ["tag", "value", "arm"])
        return table.sort_values(["tag", "value"], kind="stable", ignore_index=True)

    def risks(self) -> pd.DataFrame:
        """The share of claims with each verdict, for each arm, kind of variant and risk."""
        names = {"faithfulness": "supported", "unsupported": "not_found"}
        shares = {name: names.get(name, name) for name in (*names, "contradicted", "ambiguous")}
        flags = self.claims.assign(**{name: self.claims["verdict"] == verdict for name, verdict in shares.items()})
        groups = flags.groupby(["arm", "variant", "risk"], sort=False)
        return pd.concat([groups.size().rename("claims"), groups[list(shares)].mean()], axis=1).reset_index()

    def causes(self) -> pd.DataFrame:
        """How many cases of each arm have each cause as their leading one, most common first."""
        leading = self.hypotheses[self.hypotheses["rank"] == 1]
        table = leading.groupby(["arm", "cause"]).agg(cases=("case", "size"), provisional=("provisional", "sum"))
        table["share"] = table["cases"] / table.groupby("arm")["cases"].transform("sum")
        return table.reset_index().sort_values(["arm", "cases"], ascending=[True, False], ignore_index=True)

    def passages(self) -> pd.DataFrame:
        """The passages most often guilty. One id with two texts is two passages: ids may be local to a case."""
        groups = self.culprits.groupby(["passage", "text"])
        table = groups.agg(cases=("case", "nunique"), causes=("cause", lambda causes: ", ".join(sorted(set(causes)))))
        return table.reset_index().sort_values("cases", ascending=False, kind="stable", ignore_index=True)


def tables(run: Run) -> Tables:
    """Read a run once."""
    cases: list[_Row] = []
    samples: list[_Row] = []
    claims: list[_Row] = []
    hypotheses: list[_Row] = []
    culprits: list[_Row] = []
    tags = []
    for result, answerable in _with_answerable(run.cases):
        key = (result.arm or DEFAULT_ARM, result.id)
        cases.append((*key, *_case(result), varies(result), answerable))
        tags.append(result.case.tags)
        for answer in answers(result, run.info.job, answerable):
            variant_id = answer.variant.id if answer.variant else None
            place = (*key, answer.kind, variant_id, answer.sample.repeat if answer.sample else 0)
            samples.append((*place, *_sample(answer, result)))
            claims.extend((*place, *row) for row in _claims(answer))
        for rank, found in enumerate(result.hypotheses, 1):
            hypotheses.append(
                (*key, rank, found.cause, found.confidence, found.provisional, found.summary, found.next_action)
            )
        culprits.extend((*key, *row) for row in _culprits(result))
    sample_table = _frame(samples, _SAMPLE)
    case_table = _frame(cases, [*_CASE, "varies", "answerable"]).join(_case_metrics(sample_table), on=_KEY)
    case_table = case_table.join(pd.DataFrame(tags, dtype="string").add_prefix(TAG))
    if order := {arm: position for position, arm in enumerate(run.info.arms)}:
        case_table = case_table.sort_values("arm", key=lambda arms: arms.map(order), kind="stable")
    whole = Tables(
        case_table, sample_table, _frame(claims, _CLAIM), _frame(hypotheses, _HYPOTHESIS), _frame(culprits, _CULPRIT)
    )
    return with_misses(whole, answerable_cases(whole))


def answerable_cases(found: Tables) -> set[str]:
    """The cases whose answer is in the context of some arm."""
    return set(found.cases.loc[found.cases["answerable"].fillna(False), "case"])


def with_misses(found: Tables, answerable: Collection[str]) -> Tables:
    """No success where the context lacks an answer that another's holds, or the worst retriever would never lose."""
    cases, samples = found.cases.copy(), found.samples.copy()
    missed = ~cases["answerable"].fillna(True) & cases["case"].isin(answerable)
    keys = pd.MultiIndex.from_frame(cases.loc[missed, _KEY])
    own = pd.MultiIndex.from_frame(samples[_KEY]).isin(keys) & (samples["variant"] == MAIN)
    cases.loc[missed & cases["answered"].notna(), "success"] = 0
    samples.loc[own & samples["outcome"].notna(), "success"] = 0
    return replace(found, cases=cases, samples=samples)


def _with_answerable(results: Iterable[CaseResult]) -> Iterator[tuple[CaseResult, bool | None]]:
    """A case's arms follow one another, and all go by what any of them shows of the context."""
    for _, group in groupby(results, lambda result: question_key(result.case)):
        arms = list(group)
        answerable = any_known(map(context_answers, arms))
        yield from ((result, answerable) for result in arms)


def _case(result: CaseResult) -> _Row:
    ledger, leading = result.answer, next(iter(result.hypotheses), None)
    said = (ledger.text, ledger.outcome, len(ledger.claims)) if ledger else (result.case.answer, None, None)
    found = (leading.cause, ", ".join(leading.passages)) if leading else (None, None)
    return (result.status, result.error, result.case.query, *said, *found, result.generated)


def _sample(answer: Answer, result: CaseResult) -> _Row:
    ledger, sample = answer.ledger, answer.sample
    said = (ledger.text, ledger.outcome) if ledger else (None, None)
    state = (sample.error, sample.healthy) if sample else (None if ledger else result.error, None)
    return (answer.counted, *said, *state, *measure(answer))


def _claims(answer: Answer) -> Iterator[_Row]:
    for claim in answer.ledger.claims if answer.ledger and answer.counted else ():
        evidence = ", ".join(dict.fromkeys(piece.passage for piece in claim.evidence))
        judged = (claim.verdict, claim.risk, claim.reason, evidence, claim.stale, claim.forbidden, claim.reviewed)
        yield (claim.text, *(claim.span or (None, None)), *judged)


def _culprits(result: CaseResult) -> Iterator[_Row]:
    case = result.case
    for found in result.hypotheses:
        for culprit in found.passages:
            known = (*case.context, *(case.retrieved or ()), *(case.gold or ()))
            yield culprit, next((passage.text for passage in known if passage.id == culprit), ""), found.cause


def _case_metrics(samples: pd.DataFrame) -> pd.DataFrame:
    """Metrics of the case as it stands, but those that only a variant can measure."""
    counted = samples[samples["counted"]]
    table = counted[counted["variant"] == MAIN].groupby(_KEY)[list(METRICS)].mean()
    of_variants = list(VARIANT_METRICS.values())
    table[of_variants] = counted.groupby(_KEY)[of_variants].mean()
    return table


def _means(per_case: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    groups = per_case.groupby(by, sort=False)
    counts = [groups.size().rename("cases"), groups["answered"].count().rename("scored")]
    return pd.concat([*counts, groups[list(METRICS)].mean()], axis=1).reset_index()


def _frame(rows: Sequence[_Row], columns: list[str]) -> pd.DataFrame:
    frame = pd.DataFrame(rows, columns=columns, dtype=object)
    return frame.astype({column: _TYPES.get(column, "string") for column in columns})
