import re

import pytest

from harness.faithfulness.citations import check_citations
from harness.faithfulness.claims.split import split_claims
from harness.faithfulness.scope import claims_beside
from harness.records.ledger import Claim, Evidence, Ledger
from harness.records.passage import Passage, citation_map
from harness.report.summary import scores
from harness.text.markers import markers
from tests.doubles import WordJudge
from tests.report.examples import scored

PASSAGES = [
    Passage(id="doc-7", text="Leave lasts 16 weeks."),
    Passage(id="desk", text="The desk opens early."),
    Passage(id="copy", text="Leave lasts 16 weeks, in all."),
]


async def cited(answer, citations=None):
    judge = WordJudge()
    claims = (await judge.read("q", answer, PASSAGES)).claims
    ledger = Ledger(text=answer, outcome="answered", faithfulness=1, claims=claims)
    return await check_citations(judge, ledger, "q", PASSAGES, citations or citation_map(PASSAGES)), judge


@pytest.mark.parametrize(
    ("answer", "aligned", "recall"),
    [
        ("Leave lasts 16 weeks [1]. The desk opens early [2].", [True, True], 1),
        ("Leave lasts 16 weeks. [1] The desk opens early. [2]", [True, True], 1),
        ("Leave lasts 16 weeks [2]. The desk opens early [1].", [False, False], 0),
        ("Leave lasts 16 weeks [doc-7]. The desk opens early.", [True], 0.5),
        ("Leave lasts 16 weeks [1-3].", [True, False, True], 1),
        ("Leave lasts 16 weeks [3][9].", [True, False], 1),
        ("Leave lasts 16 weeks [1, p. 4]. The desk opens early [Source: desk, page 2].", [True, True], 1),
        ("[1] Leave lasts 16 weeks. [2] The desk opens early.", [True, True], 1),
        ("[2] Leave lasts 16 weeks. [1] The desk opens early.", [False, False], 0),
        ("Leave lasts 20 weeks [1].", [False], 0),
        ("Leave lasts 16 weeks.", [], None),
    ],
)
async def test_alignment_precision_and_recall(answer, aligned, recall):
    ledger, _ = await cited(answer)
    assert [citation.aligned for citation in ledger.citations] == aligned
    assert ledger.citation_precision == (sum(aligned) / len(aligned) if aligned else None)
    assert ledger.citation_recall == recall


@pytest.mark.parametrize(
    ("answer", "precision", "shown"),
    [
        ("Leave lasts 16 weeks [2].\n\nSources:\n[1] Leave policy\n[2] Desk guide", 0, "0 of 1"),
        ("Leave lasts 16 weeks [1].\n\nSources:\n[1] Leave policy\n[9] Desk guide", 0.5, "1 of 2"),
        ("I don't know [3].", None, None),
        ("I don't know [9].", 0, "0 of 1"),
    ],
)
async def test_a_marker_beside_no_claim_counts_only_as_a_fault(answer, precision, shown):
    claims = (await WordJudge().read("q", answer.partition("\n")[0], PASSAGES)).claims
    ledger = Ledger(text=answer, outcome="answered", faithfulness=1, claims=claims)
    ledger = await check_citations(WordJudge(), ledger, "q", PASSAGES, citation_map(PASSAGES))
    assert (ledger.citation_precision, len(ledger.citations)) == (precision, answer.count("["))
    assert dict(scores(scored("a", ledger))).get("Citations aligned") == shown


@pytest.mark.parametrize(("name", "passage", "aligned"), [("hr", "b", True), ("it", "c", False), ("no", None, False)])
async def test_a_marker_can_name_a_document(name, passage, aligned):
    texts = {"a": "Dogs are welcome.", "b": "Leave lasts 16 weeks.", "c": "The desk opens early."}
    passages = [Passage(id=n, text=t, document="it.pdf" if n == "c" else "files/hr.pdf") for n, t in texts.items()]
    answer, judge = f"Leave lasts 16 weeks [Source: {name}.pdf, page 4].", WordJudge()
    claims = (await judge.read("q", answer, passages)).claims
    ledger = Ledger(text=answer, outcome="answered", faithfulness=1, claims=claims)
    [citation] = (await check_citations(judge, ledger, "q", passages, citation_map(passages))).citations
    assert (citation.passage, citation.aligned) == (passage, aligned)


@pytest.mark.parametrize("marker", ["[1, p. 4]", "[Source: hr.pdf, page 4]", "[1, Sec. A]", "(Source 1, para. 2)"])
@pytest.mark.parametrize("form", ["Leave lasts 16 weeks {}. Pay is full.", "Leave lasts 16 weeks. {} Pay is full."])
def test_a_locator_stays_out_of_the_claims(marker, form):
    assert [d.text for d in split_claims(form.format(marker), "q")] == ["Leave lasts 16 weeks.", "Pay is full."]


async def test_a_map_to_an_undelivered_passage_does_not_resolve():
    [citation] = (await cited("Leave lasts 16 weeks [1].", {"1": "elsewhere"}))[0].citations
    assert (citation.label, citation.passage, citation.aligned, citation.span) == ("1", None, False, (21, 24))


async def test_citing_the_evidence_costs_no_call():
    _, judge = await cited("Leave lasts 16 weeks [1]. The desk opens early [2].")
    assert judge.calls == {"read": 1}


@pytest.mark.parametrize(("marks", "aligned"), [("[1][2]", [True, True]), ("[2]", [False])])
async def test_markers_can_support_a_claim_jointly(marks, aligned):
    text = "Leave of 16 weeks is booked early"
    evidence = Evidence(passage="doc-7"), Evidence(passage="desk")
    claim = Claim(text=text, span=(0, len(text)), verdict="supported", evidence=evidence)
    ledger = Ledger(text=f"{text} {marks}.", outcome="answered", faithfulness=1, claims=(claim,))
    ledger = await check_citations(WordJudge(), ledger, "q", PASSAGES, citation_map(PASSAGES))
    assert [citation.aligned for citation in ledger.citations] == aligned


@pytest.mark.parametrize(
    ("answer", "beside"),
    [
        ("The leave is long [1], and the desk is open [2].", [(0,), (1,)]),
        ("The leave is long, and the desk is open [1][2].", [(0, 1), (0, 1)]),
        ("Leave is long.[1] Desks are open.[2]", [(0,), (1,)]),
        ("Leave is long. (Source 1) Desks are open. (Source 2)", [(0,), (1,)]),
        ("Leave is long. Passage 2 suggests that desks are open.", [(1,)]),
        ("Leave is long. [2] says that desks are open.", [(1,)]),
        ("[1] Leave is long.\n[2] Desks are open.", [(0,), (1,)]),
        ("[1] Leave is long. [2] Desks are open. [3] Dogs are in.", [(0,), (1,), (2,)]),
        ("[1] Leave is long. [2] I cannot say. [3] Dogs are in.", [(0,), (), (1,)]),
        ("In short: [1] Leave is long. [2] Desks are open.", [(0,), (1,)]),
        ("[1] Leave is long. Desks are open (mostly) [2]. Dogs are in.", [(0,), (1,)]),
        ("[1] says that leave is long. Desks are open. [2] Dogs are in.", [(0,), (1,)]),
        ("Passage 1 says the leave is long; passage 2 is clear that the desk is open.", [(0,), (1,)]),
        ("Leave is long. Desks are open.\n\nSources: [1], [2]", [(0, 1), (0, 1)]),
        ("- Leave is long [1]\n- Desks are open [2]", [(0,), (1,)]),
        ("休暇は長い。【1】机は広い【2】。", [(0,), (1,)]),
        ("Leave is long [1].\n\nSources: [1], [2]", [(0,), (), ()]),
        ("Leave is long [1].\n\nReferences:\n[1] Staff handbook\n[^2]: Desk guide", [(0,), (), ()]),
        ("According to passage 1:\n- Leave is long\n- Desks are open\n\nDogs are welcome.", [(0, 1)]),
        ("|Plan|Weeks|Pay|\n|-|-|-|\n|A|4 [1]|full [2]|", [(0,), (1,)]),
    ],
)
def test_which_claims_a_marker_vouches_for(answer, beside):
    drafts = [draft for draft in split_claims(answer, "q") if re.search("is |are |は|^A: ", draft.text)]
    claims = [Claim(text=d.text, span=d.span, sentence=d.sentence, verdict="supported") for d in drafts]
    assert claims_beside(answer, markers(answer), claims) == beside
