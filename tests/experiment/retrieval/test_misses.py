import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.cases.load import load_cases
from harness.config.settings import Arm, Settings
from harness.diagnosis.stages import Sighting, reach, remedies
from harness.experiment.retrieval import find_miss, search
from harness.experiment.runtime import Runtime
from harness.models.hub import Models
from tests.retrievers import CONTEXT, FACT, FILLER, calls, corpus, lay_down, missed, ranked
from tests.simulated import QUERY, RIGHT

REWRITE = "drill overview"
BEFORE = {"id": "terms#1", "text": "These terms cover the Kestrel drill.", "document": "terms", "span": [100, 199]}


class Bench:
    """`read` holds every passage that would have gone to the judge."""

    def __init__(self, folder):
        self.folder, self.read = folder, []

    def runtime(self, rankings, chunks, retriever):
        lay_down(rankings or {})
        chosen = Settings(
            retriever={} if rankings is None else {"function": "tests.retrievers:search", **retriever},
            corpus={"path": None if chunks is None else corpus(self.folder, *chunks)},
        )
        return Runtime([Arm(name="only", settings=chosen)], Models(chosen.budget))

    async def holding(self, passages):
        self.read += passages
        return [passage for passage in passages if RIGHT in passage.text]

    async def __call__(self, case, rankings, chunks=(FACT,), **retriever):
        self.read.clear()
        miss = await find_miss(load_cases(case)[0], RIGHT, self.holding, self.runtime(rankings, chunks, retriever))
        assert len(calls) <= 10 and len(self.read) <= 30
        return miss


@pytest.fixture
def find(tmp_path):
    return Bench(tmp_path)


def ids(passages):
    return [passage.id for passage in passages]


def evidence(miss):
    return " ".join(observation.text for observation in miss.evidence)


async def test_below_cutoff_gives_the_smallest_k_and_runs_it(find):
    miss = await find(missed(), {QUERY: ranked(5)})
    assert (miss.stage, miss.fix, miss.needs) == ("below_cutoff", "Raise k to 5", None)
    assert miss.summary == "The fact is in terms#2, ranked 5th; k is 3."
    assert ids(miss.fixed_context) == ["shop#0", "shop#1", "shop#2", "shop#3", "terms#2"]
    assert (QUERY, 5, {}) in calls and "still returns the recorded context" in evidence(miss)


async def test_a_trace_with_no_ids_is_matched_by_text(find):
    bare = [chunk["text"] for chunk in ranked(4)]
    miss = await find(missed(context=bare[:3]), {QUERY: bare})
    assert (miss.stage, ids(miss.passages), miss.needs) == ("below_cutoff", ["terms#2"], None)


async def test_the_next_chunk_is_added_beside_its_neighbour(find):
    context = [FILLER[0], BEFORE, FILLER[1]]
    miss = await find(missed(context=context), {QUERY: context}, [BEFORE, FACT])
    assert (miss.stage, miss.fix) == ("chunk_boundary", "Add the chunk after each retrieved one")
    assert ids(miss.fixed_context) == ["shop#0", "terms#1", "terms#2", "shop#1"]


@pytest.mark.parametrize("overlap", [0, 12])
async def test_a_fact_cut_between_two_chunks_needs_no_retriever(find, overlap):
    first = BEFORE | {"text": RIGHT[:30], "span": [0, 30]}
    second = FACT | {"text": RIGHT[30 - overlap :], "span": [30 - overlap, len(RIGHT)]}
    miss = await find(missed(context=[first]), None, [first, second])
    assert (miss.stage, ids(miss.passages), miss.needs) == ("chunk_boundary", ["terms#2"], None)
    assert "cut between terms#1" in miss.summary
    miss = await find(missed(), None, [first, second])
    assert (miss.stage, ids(miss.passages), miss.fix) == ("chunk_boundary", ["terms#1", "terms#2"], None)


async def test_the_question_finds_what_its_rewrite_does_not(find):
    miss = await find(missed(rewrites=[REWRITE]), {QUERY: ranked(2), REWRITE: ranked(6)})
    assert (miss.stage, ids(miss.fixed_context)) == ("query_rewrite", ["shop#0", "terms#2", "shop#1"])
    assert f"question ranks it 2nd, but the rewrite “{REWRITE}” ranks it 6th" in miss.summary


async def test_a_rewrite_that_ranks_as_the_question_does_is_not_blamed(find):
    assert (await find(missed(rewrites=[REWRITE]), {QUERY: ranked(5), REWRITE: ranked(5)})).stage == "below_cutoff"


async def test_several_rewrites_each_have_their_own_k(find):
    rankings = {"a": ranked(3), "b": FILLER[10:]}
    miss = await find(missed(context=FILLER[:2] + FILLER[10:12], rewrites=["a", "b"]), rankings)
    assert (miss.summary, miss.needs) == ("The fact is in terms#2, ranked 3rd; k is 2.", None)


async def test_a_duplicate_that_the_app_dropped_is_no_change_of_index(find):
    miss = await find(missed(), {QUERY: [FILLER[0], FILLER[0] | {"id": "copy"}, *ranked(4)[1:]]})
    assert (miss.summary, miss.needs) == ("The fact is in terms#2, ranked 5th; k is 4.", None)


async def test_only_a_filter_that_relax_names_is_dropped(find):
    case, rankings = missed(filters={"section": "help"}), {(QUERY, False): ranked(1)}
    miss = await find(case, rankings, relax=["section"])
    assert (miss.stage, miss.fix) == ("filter", "Drop the filter on section")
    await find(missed(filters={"section": "help", "tenant": "a"}), rankings, relax=["section"])
    assert {} not in [filters for _, _, filters in calls] and all(filters["tenant"] == "a" for _, _, filters in calls)


async def test_another_tenants_chunk_is_neither_read_nor_offered(find):
    case = missed(filters={"tenant": "a"})
    miss = await find(case, {(QUERY, False): ranked(1)})
    assert (miss.stage, miss.passages, miss.fix) == (None, (), None)
    assert "filter on tenant may exclude it" in miss.summary and "retriever.relax=[tenant]" in miss.needs
    found = await search(load_cases(case)[0], RIGHT, 50, find.runtime({}, [FACT], {}))
    assert found and "terms#2" not in ids([*find.read, *found]) and "terms#2" not in repr(miss)


async def test_a_packed_documents_other_chunks_may_be_read_under_a_filter(find):
    miss = await find(missed(context=[BEFORE], filters={"tenant": "a"}), None, [BEFORE, FACT])
    assert miss.stage == "chunk_boundary"
    for tenant, stage in {"a": "chunk_boundary", "b": None}.items():
        chunks = [BEFORE, FACT | {"metadata": {"tenant": tenant}}]
        miss = await find(missed(context=[BEFORE], filters={"tenant": "a"}), None, chunks)
        assert (miss.stage, "terms#2" in ids(find.read)) == (stage, tenant == "a")


@pytest.mark.parametrize("reader", [{"access": ["staff"]}, {}])
async def test_a_restricted_chunk_is_neither_read_nor_offered(find, reader):
    # Only the corpus knows the label. A retriever is trusted with a reader whose labels are unknown.
    miss = await find(missed(**reader), {QUERY: ranked(4)} if reader else {}, [FACT | {"access": ["legal"]}])
    assert (miss.stage, miss.passages) == (None, ()) and "access label may exclude" in miss.summary
    assert "terms#2" not in ids(find.read)


async def test_a_fix_brings_in_no_restricted_chunk(find):
    ranking = [*CONTEXT, {"id": "pay", "text": "Salaries.", "access": ["hr"]}, FACT]
    miss = await find(missed(access=["staff"]), {QUERY: ranking})
    assert (miss.fix, ids(miss.fixed_context)[3:]) == ("Raise k to 5", ["terms#2"])


async def test_not_ranked_names_what_does_find_it(find):
    miss = await find(missed(), {QUERY: ranked(40)})
    assert (miss.stage, miss.fix) == ("not_ranked", "Add the best hit of a keyword search")
    assert "ranks 40th" in miss.summary and ids(miss.fixed_context)[3:] == ["terms#2"]
    follow_up = missed(query="And for how long?", history=[{"role": "user", "content": "Is it covered?"}])
    miss = await find(follow_up, {"Is it covered?\nAnd for how long?": ranked(1)})
    assert (miss.stage, miss.fix) == ("not_ranked", "Search with the user's earlier turns as well")
    miss = await find(follow_up, {})
    assert (miss.stage, miss.fix, ids(miss.passages)) == ("not_ranked", None, ["terms#2"])


async def test_not_indexed_is_sure_only_with_the_corpus(find):
    miss = await find(missed(), {}, [FACT | {"status": "superseded"}])
    assert (miss.stage, miss.passages, miss.needs) == ("not_indexed", (), None)
    assert "corpus.path" in (await find(missed(), {}, None)).needs
    assert await find(missed(), None, None) is None


async def test_a_changed_index_is_said_first(find):
    miss = await find(missed(), {QUERY: ranked(1)})
    assert miss.stage is None and miss.summary.startswith("The index has changed") and miss.needs
    miss = await find(missed(), {QUERY: [*FILLER[1:4], FACT]})
    assert miss.stage == "below_cutoff" and "no longer returns" in evidence(miss) and miss.needs


async def test_bm25_names_no_stage_for_a_retriever_that_it_is_not(find):
    miss = await find(missed(), None)
    assert (miss.stage, ids(miss.passages), miss.fix) == (None, ["terms#2"], None)
    assert "BM25, as a stand-in" in evidence(miss) and "retriever.function" in miss.needs


async def test_a_failed_retriever_leaves_what_the_chunks_decide(find):
    miss = await find(missed(), {QUERY: KeyError("no index")})
    assert (miss.stage, ids(miss.passages), len(calls)) == (None, ["terms#2"], 1)
    assert "KeyError: 'no index'" in miss.needs
    miss = await find(missed(context=[BEFORE]), {QUERY: KeyError("no index")}, [BEFORE, FACT])
    assert miss.stage == "chunk_boundary" and "KeyError" in miss.needs


async def test_a_case_makes_ten_searches_at_most(find):
    case = load_cases(missed(rewrites=list("abcdef"), filters={"section": "help"}))[0]
    runtime = find.runtime({}, [FACT], {"relax": ["section"]})
    misses = [await find_miss(case, f"Fact {n}.", find.holding, runtime) for n in range(8)]
    assert len(calls) == 10 and all(misses)


rank = st.none() | st.integers(1, 50)


@settings(derandomize=True, max_examples=200)
@given(st.integers(1, 20), rank, rank, rank)
def test_every_remedy_reaches_its_rank_and_stays_near_the_cut(k, recorded, question, unfiltered):
    ranks = {"below_cutoff": recorded, "query_rewrite": question, "filter": unfiltered}
    for stage, remedy in remedies(Sighting(k, recorded, question, unfiltered, ("section",))):
        assert ranks[stage] <= (remedy.k or k) <= reach(k)
