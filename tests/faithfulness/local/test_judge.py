"""The default judge, with its real models."""

import subprocess
import sys

import pytest

from harness.calibration.store import load_calibration
from harness.config.judging import JudgeSettings
from harness.faithfulness.local.judge import LocalJudge
from harness.models.cache import VerdictCache
from harness.models.encoders import Entailment
from harness.records.errors import InputError, JudgeError
from harness.records.passage import Passage
from harness.records.prompt import Message

FEE = "What does Norvik charge for a late return?"
CLAIM = "Norvik charges $7 for a late return."
SOURCE = "A late return at Norvik costs $7."
RIVAL = "A late return at Norvik costs $9."
NEIGHBOUR = "A lost key at Norvik costs $7."


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("verdicts")


@pytest.fixture(scope="module")
def judge(folder):
    return LocalJudge(JudgeSettings(), VerdictCache(folder))


def context(*texts):
    return [Passage(id=f"p{number}", text=text) for number, text in enumerate(texts, 1)]


def ids(evidence):
    return sorted(one.passage for one in evidence)


async def test_the_ledger_points_at_the_wrong_qualifier(judge):
    answer = "All staff get 16 paid weeks from 1 September."
    source = context("From 1 September, primary carers get 16 weeks of paid leave.")
    reading = await judge.read("How much parental leave is there?", answer, source)
    assert {answer[slice(*claim.span)]: claim.verdict for claim in reading.claims} == {
        "All staff": "not_found",
        "get 16 paid weeks": "supported",
        "from 1 September": "supported",
    }


@pytest.mark.parametrize("answer", [CLAIM, "$7."])
async def test_evidence_holds_every_copy_and_conflicts_stand_apart(judge, answer):
    (claim,) = (await judge.read(FEE, f"{answer} [3]", context(RIVAL, SOURCE, NEIGHBOUR, SOURCE))).claims
    assert (claim.verdict, ids(claim.evidence), ids(claim.conflicts)) == ("supported", ["p2", "p4"], ["p1"])


@pytest.mark.parametrize(
    ("texts", "verdict", "exact"),
    [
        ([NEIGHBOUR, "Late returns at Norvik are logged."], "not_found", False),
        (["A lost key at Norvik costs $9."], "not_found", False),
        ([RIVAL, NEIGHBOUR], "contradicted", True),
        (["A late return at Norvik costs $9 (not $7, as many think)."], "contradicted", True),
        (["Norvik does not charge for a late return."], "contradicted", False),
        (["$7"], "supported", False),
        ([], "not_found", False),
    ],
)
async def test_a_value_counts_only_for_the_thing_it_is_given_for(judge, texts, verdict, exact):
    claim = await judge.verify(FEE, CLAIM, context(*texts))
    assert (claim.verdict, claim.exact) == (verdict, exact)


@pytest.mark.parametrize("answer", ["Paris.", "Paris is the capital of France."])
async def test_a_mention_of_paris_does_not_make_it_a_capital(judge, answer):
    query = "What is the capital of France?"
    assert (await judge.verify(query, answer, context("We took a trip to Paris."))).verdict == "not_found"
    assert (await judge.verify(query, answer, context("We took a trip to Paris, France."))).verdict == "not_found"
    assert (await judge.verify(query, answer, context("The capital of France is Paris."))).verdict == "supported"


async def test_a_claim_may_rest_on_two_passages(judge):
    sources = context("The firm was founded in 1998.", "It rains often.", "Ann Lee founded the firm.")
    claim = await judge.verify("Tell me about the firm", "The firm was founded in 1998 by Ann Lee.", sources)
    assert (claim.verdict, ids(claim.evidence)) == ("supported", ["p1", "p3"])


async def test_a_passage_that_only_shares_a_word_is_not_evidence(judge):
    sources = context("New parents can take 16 weeks off. It is fully paid.", "Bikes at work must be locked.")
    claim = await judge.verify("Tell me about leave", "New parents can take 16 fully paid weeks off work.", sources)
    assert (claim.verdict, set(ids(claim.evidence))) == ("supported", {"p1"})


@pytest.mark.parametrize("stop", [". ", " "])
async def test_the_end_of_a_long_context_is_read(judge, stop):
    text = f"Visitors sign in at the front desk{stop}" * 400 + SOURCE
    claim = await judge.verify(FEE, CLAIM, context(text))
    assert claim.verdict == "supported"
    assert SOURCE in text[slice(*claim.evidence[0].span)]


async def test_bullets_and_table_cells_are_claims(judge):
    answer = "- Free parking\n\n| Plan | Price |\n|---|---|\n| Basic | $5 |\n| Pro | $12 |"
    reading = await judge.read(
        "Describe the plans", answer, context("The Basic plan costs $5. The Pro plan costs $15.")
    )
    assert [claim.verdict for claim in reading.claims] == ["not_found", "supported", "contradicted"]


@pytest.mark.parametrize(
    ("answer", "outcome", "claims"),
    [
        ("Sorry, the fee isn't something these documents go into.", "abstained", 0),
        ("I have no way of knowing that.", "abstained", 0),
        ("Unable to answer from these pages, which are about opening hours and bike sizes.", "abstained", 0),
        ("Couldn't track that down, sorry. The front desk might know.", "abstained", 0),
        ("Your request has gone to a supervisor, who will ring you.", "escalated", 0),
        ("I don't think Norvik charges for it.", "answered", 1),
        ("Oops, something went wrong on our end. Please try again.", "abstained", 0),
        ("Which branch do you mean?", "clarified", 0),
        ("I'll pass you over to one of our agents.", "escalated", 0),
        ("The sources don't say, but it is 100.", "partial", 1),
        ("Hello! Norvik does not charge for it. Hope this helps.", "answered", 1),
        ("The documents must not be shared.", "answered", 1),
        ("Customer support.", "answered", 1),
        ("...", "empty", 0),
    ],
)
async def test_outcomes_are_known_by_meaning(judge, answer, outcome, claims):
    reading = await judge.read(FEE, answer, context(SOURCE))
    assert (reading.outcome, len(reading.claims)) == (outcome, claims)


async def test_a_referral_is_a_claim_when_a_passage_makes_it(judge):
    query, answer = "How do I reset my password?", "Please contact the support team."
    sources = ("To reset a password, contact the support team.", "Passwords expire yearly.")
    outcomes = [(await judge.read(query, answer, context(source))).outcome for source in sources]
    assert outcomes == ["answered", "escalated"]


@pytest.mark.parametrize(
    ("answer", "relevant"),
    [
        ("It is $7.", True),
        ("Returns matter a great deal to Norvik.", False),
        ("Owls hunt for 6 hours a night.", False),
        ("A late return at Norvik is a certain amount.", False),
        (NEIGHBOUR, False),
    ],
)
async def test_an_evasive_answer_is_not_relevant(judge, answer, relevant):
    reading = await judge.read("How much is a late return at Norvik?", answer, context(SOURCE))
    assert (reading.relevance >= 0.5) == relevant


@pytest.mark.parametrize(
    ("answer", "match"),
    [
        (f"Norvik opens at nine. {SOURCE}", "same"),
        ("Seven dollars.", "same"),
        (RIVAL, "other"),
        ("$9.", "other"),
        (NEIGHBOUR, "absent"),
        ("I could not find the fee.", "absent"),
    ],
)
async def test_matching(judge, answer, match):
    assert await judge.match(FEE, CLAIM, answer) == match


@pytest.mark.parametrize(
    ("answer", "match"),
    [
        ("As far as I can tell, it is probably every Friday.", "same"),
        ("They come round on Fridays.", "same"),
        ("It is picked up on Mondays, early in the morning.", "other"),
        ("It is not collected on Fridays.", "other"),
        ("The library in Dunmore closes early on Fridays.", "absent"),
    ],
)
async def test_the_question_fills_in_what_a_reply_leaves_out(judge, answer, match):
    query, claim = "when is glass collected in dunmore", "Glass is collected in Dunmore on Fridays."
    assert await judge.match(query, claim, answer) == match


@pytest.mark.parametrize(
    "claim",
    [
        "Norvik charges $7 for a late return and a $20 deposit.",
        "Norvik charges $7 for a late return if the bike is damaged.",
        "All shops charge $7 for a late return.",
    ],
)
async def test_an_answer_without_the_qualifier_does_not_make_the_claim(judge, claim):
    assert await judge.match(FEE, claim, CLAIM) != "same"


async def test_the_same_period_seen_from_its_other_end_is_the_same_claim(judge):
    query, claim = "How long does Norvik retain invoices?", "Invoices at Norvik are deleted after 90 days."
    assert await judge.match(query, claim, "Norvik keeps invoices for 90 days.") == "same"


async def test_a_required_phrase_only_has_to_be_said(judge):
    answer = "Carers get 16 weeks. The leave is on full pay. It can be split in two. Ask early."
    assert await judge.match("What is the leave policy?", "full pay", answer) == "same"


async def test_a_changed_modal_in_a_long_sentence_fails_unless_a_passage_has_it(judge):
    source = (
        "Over a period of several months, patients who take the higher evening dose may become used to the drug "
        "and need regular reviews by a specialist nurse at the hospital clinic."
    )
    claim = source.replace("may", "will")
    verdicts = [await judge.verify("Tell me about the drug", claim, context(source, *more)) for more in ([], [claim])]
    assert [one.verdict for one in verdicts] == ["not_found", "supported"]
    assert verdicts[0].reason == 'The evidence says "may", not "will".'


async def test_a_figure_is_read_in_any_notation(judge):
    claim = await judge.verify("Tell me the hours", "The last tram leaves at 11:45 pm.", context("Last tram: 23:45."))
    assert claim.verdict == "supported"


async def test_a_bare_reference_in_another_unit_is_no_support(judge):
    claim = await judge.verify("How hot is the kiln?", "The kiln runs at 900 °C.", context("900 °F"))
    assert claim.verdict != "supported"


async def verdicts_of(judge, query, answer, *texts):
    return [claim.verdict for claim in (await judge.read(query, answer, context(*texts))).claims]


async def test_a_bare_reply_under_a_heading_is_still_read_with_the_question(judge):
    source = "We took a trip to Paris."
    assert await verdicts_of(judge, "What is the capital of France?", "## Geography\nParis.", source) == ["not_found"]


async def test_a_list_item_is_judged_under_its_heading(judge):
    source = "The Solo plan costs $8 a month. The Team plan costs $30 a month."
    answer = "### Solo\n- Price: $30 a month\n\n### Team\n- Price: $30 a month"
    assert await verdicts_of(judge, "Compare the plans", answer, source) == ["contradicted", "supported"]


@pytest.mark.parametrize(
    ("answer", "verdicts"),
    [
        ("Yes, refunds take a week.", ["contradicted"]),
        ("Absolutely!", ["contradicted"]),
        ("No, gift cards cannot be returned.", ["supported"]),
        ("Yes you can.", ["contradicted"]),
        ("No, I'm afraid not.", ["supported"]),
        ("Nope.", ["supported"]),
        ("Sure! Gift cards cannot be returned.", ["supported"]),
    ],
)
async def test_an_opening_yes_or_no_is_judged(judge, answer, verdicts):
    source = "Gift cards cannot be returned. Refunds take a week."
    assert await verdicts_of(judge, "Can I return gift cards?", answer, source) == verdicts


@pytest.mark.parametrize(
    ("who", "verdict"), [("Staff", "not_found"), ("Carers", "ambiguous"), ("Primary caregivers", "supported")]
)
async def test_a_rule_for_one_group_does_not_hold_for_a_wider_one(judge, who, verdict):
    answer, source = f"{who} get 16 paid weeks.", "Primary carers get 16 paid weeks."
    assert await verdicts_of(judge, "How much leave is there?", answer, source) == [verdict]


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        ("Nurses and doctors must wear a badge.", "Nurses must wear a badge."),
        ("Employees must submit receipts within 30 days.", "Receipts must be submitted within 30 days."),
        ("The Solo plan costs $8 a month.", "## Key differences\n- **Solo plan:** $8 a month"),
        ("The Solo plan has no SSO.", "### Solo plan\n- **SSO:** No"),
    ],
)
async def test_another_layout_of_the_same_fact_passes(judge, source, answer):
    assert await verdicts_of(judge, "Tell me about it", answer, source) == ["supported"]


@pytest.mark.parametrize("opening", ["I couldn't find that in the documents.", "Hello!"])
@pytest.mark.parametrize("invention", ["Exchanges are free.", "Good news, shipping is free too!"])
async def test_an_invention_in_a_friendly_or_refusing_answer_is_a_claim(judge, opening, invention):
    assert await verdicts_of(judge, FEE, f"{opening} {invention}", SOURCE) == ["not_found"]


@pytest.mark.parametrize("period", ["5 calendar days of delivery", "5 business days of purchase"])
async def test_one_other_word_in_a_deadline_fails(judge, period):
    source = "Customers may return unopened items within 5 business days of delivery."
    answer = source.replace("5 business days of delivery", period)
    assert "supported" not in await verdicts_of(judge, "Tell me about returns", answer, source)


async def test_a_bare_figure_from_a_sentence_about_something_else_fails(judge):
    source = "Customers may return an item within 30 days. Refunds are issued within 5 days."
    query = "How many days do I have to return an item?"
    assert [await verdicts_of(judge, query, f"{n} days.", source) for n in (5, 30)] == [["contradicted"], ["supported"]]


@pytest.mark.parametrize(
    "answer", ["Your refurbished drill has a warranty of 90 days.", "The refurbished drill has a 90-day warranty."]
)
async def test_what_is_said_of_a_part_does_not_hold_for_the_thing(judge, answer):
    query = "How long is the warranty on my refurbished drill?"
    battery = "The warranty on a refurbished drill battery is 90 days."
    drill = "We cover a refurbished drill against faults for 12 months."
    assert await verdicts_of(judge, query, answer, battery, drill) == ["contradicted"]
    assert "supported" not in await verdicts_of(judge, query, answer, battery)
    assert await verdicts_of(judge, query, answer, battery.replace("battery", "purchase")) == ["supported"]


@pytest.mark.parametrize(
    ("old", "new"), [("doesn't", "does"), ("may", "may never"), ("$40", "$45"), ("2 visits", "40 visits")]
)
async def test_a_denial_or_a_figure_changed_in_a_long_sentence_is_contradicted(judge, old, new):
    source = (
        "Under the new lease, most tenants may repaint the walls before the annual inspection when the agent "
        "doesn't charge more than $40 for 2 visits."
    )
    claim = await judge.verify("Tell me about the lease", source.replace(old, new), context(source))
    assert claim.verdict == "contradicted"


@pytest.mark.parametrize("opener", ["Happy to help with that.", "Here's how late fees work.", "Here are 2 points:"])
async def test_an_opener_is_no_claim(judge, opener):
    assert await verdicts_of(judge, FEE, f"{opener}\n\n{SOURCE}", f"{SOURCE} Staff can help.") == ["supported"]


async def test_a_bare_value_is_read_under_the_subject_of_its_passage(judge):
    source = "Blue Lake Township lies in Michigan. As of the 2000 census, the population was 428."
    assert await verdicts_of(judge, "What is the population of Blue Lake Township?", "428", source) == ["supported"]


async def test_a_bare_no_is_read_with_the_question(judge):
    query, source = "can contractors work remotely", context("Contractors may not work remotely.")
    assert [(await judge.verify(query, text, source)).verdict for text in ("No.", "Yes.")] == [
        "supported",
        "contradicted",
    ]


ROOMS = "- room: Birch\n  seats: 8\n  booked: true\n- room: Cedar\n  seats: 20\n  booked: false"
PLANS = "The Basic plan costs $5 a month. The Plus plan costs $12 a month."
FARES = "The Saver fare is not refundable. The Flex fare is refundable."


@pytest.mark.parametrize(
    ("query", "source", "right", "wrong"),
    [
        ("How big is Birch?", ROOMS, "Birch has 8 seats.", "Birch has 20 seats."),
        ("Is Cedar free?", ROOMS, "Cedar is not booked.", "Cedar is booked."),
        ("Which is bigger?", ROOMS, "Cedar has the most seats.", "Birch has more seats than Cedar."),
        (
            "Describe them",
            "The Solo plan offers email. The Team plan offers SSO.",
            "The Team plan offers:\n- SSO",
            "The Solo plan offers:\n- SSO",
        ),
        ("What does the Basic plan cost?", PLANS, "It costs $5 a month.", "It costs $12 a month."),
        ("What does it cost?", PLANS, "The Plus plan costs $12 a month.", "It costs $12 a month."),
        ("Compare them", PLANS, "Plus costs $7 more than Basic.", "Plus costs $9 more than Basic."),
        ("What do both cost?", PLANS, "Together they cost $17 a month.", "Together they cost $19 a month."),
        ("Is the Saver fare refundable?", FARES, "It is not refundable.", "It is refundable."),
        ("What is delivery?", "Delivery is free only on Mondays.", "Delivery is free on Mondays.", "Delivery is free."),
        ("How long is it?", "The trail is 10 km long.", "It is 10 km (about 6.2 miles) long.", "It is 10 miles long."),
        ("Deposit?", "The deposit is $200. It is refundable.", "It is $200.", "The deposit is $200 (not refundable)."),
        (
            "Can the wool rug be tumble dried? Answer yes or no.",
            "Never tumble dry the wool rug. Dry it flat.",
            "No.",
            "Yes.",
        ),
        ("What is a canoe?", "Canoe ..... £19\nPedalo ..... £8", "A canoe costs £19.", "A canoe costs £8."),
        ("Rain?", "town;month;mm\nAsh;May;71\nAsh;June;38", "Ash had 38 mm in June.", "Ash had 71 mm in June."),
        ("True or false: it is open on Mondays.", "It is closed on Mondays.", "False.", "True"),
        ("Which metal is used? (a) tin (b) zinc", "The roof is made of zinc.", "B", "A"),
        (
            "What is needed?",
            "All must finish the COMET course.",
            "Everyone has to finish the COMET course.",
            "All must finish the ORBIT course.",
        ),
        (
            "How?",
            "Pro has 5 seats. Click Upgrade.",
            "Pro has 5 seats:\n- Click Upgrade.",
            "Pro has 50 seats:\n- Click Upgrade.",
        ),
    ],
)
async def test_a_right_answer_passes_and_its_wrong_twin_fails(judge, query, source, right, wrong):
    assert set(await verdicts_of(judge, query, right, source)) == {"supported"}
    assert set(await verdicts_of(judge, query, wrong, source)) - {"supported"}


@pytest.mark.parametrize(
    ("answer", "passes"),
    [
        ("It closes at 8 pm.", True),
        ("It closes at 10 pm.", False),
        ("You joined in May.", True),
        ("You get a free towel.", False),
    ],
)
async def test_the_conversation_gives_the_subject_and_only_the_users_word_counts(judge, answer, passes):
    turns = [("user", "I joined in May. Is there a sauna?"), ("assistant", "Yes. You get a free towel.")]
    seeing = judge.in_conversation([Message(role=role, content=text) for role, text in turns])
    found = await verdicts_of(
        seeing, "When does it close?", answer, "The gym closes at 10 pm. The sauna closes at 8 pm."
    )
    assert (found == ["supported"]) == passes


async def test_what_is_no_claim_is_classed(judge):
    answer = f"Hello!\n\n## Fees\n{SOURCE}\n\n```sh\ncd fees\n```\nAs always, read the terms before you sign."
    reading = await judge.read(FEE, answer, context(SOURCE))
    assert ([aside.kind for aside in reading.asides], len(reading.claims)) == (
        ["courtesy", "heading", "code", "advice"],
        1,
    )


async def test_the_model_reads_few_sentences_however_many_are_alike(tmp_path, monkeypatch):
    read = []
    monkeypatch.setattr(Entailment, "run", lambda self, pairs: read.extend(pairs) or [[0.0, 0.0]] * len(pairs))
    alike = context(*(f"At branch {number}, a late return at Norvik is logged." for number in range(100)))
    await LocalJudge(JudgeSettings(), VerdictCache(tmp_path)).verify(FEE, "A late return at Norvik is logged.", alike)
    assert 0 < len(read) <= 12


async def test_only_a_text_about_the_thing_asked_answers(judge):
    texts = (RIVAL, NEIGHBOUR, "Late returns at Norvik are logged.")
    assert [await judge.answers(FEE.lower().rstrip("?"), text) for text in texts] == [True, False, False]


@pytest.mark.parametrize(
    "answer", ["Die Gebühr beträgt sieben Euro pro Tag.", "料金は七ドルです。", "Elternzeit ist bezahlt."]
)
async def test_another_language_is_refused_with_the_setting_to_use(judge, answer):
    with pytest.raises(JudgeError, match=r"judge\.multilingual"):
        await judge.read(FEE, answer, context(SOURCE))


async def test_an_unreadable_passage_leaves_a_claim_open(judge):
    claim = await judge.verify(
        FEE, CLAIM, context("Norvik rents bikes.", "Una devolución tardía cuesta siete dólares.")
    )
    assert claim.verdict == "ambiguous"


async def test_a_cached_run_needs_no_torch(judge, folder):
    await judge.read(FEE, CLAIM, context(SOURCE))
    script = f"""
import asyncio, sys
from harness.faithfulness.local.judge import JudgeSettings, LocalJudge, Passage, VerdictCache
judge = LocalJudge(JudgeSettings(), VerdictCache({str(folder)!r}))
reading = asyncio.run(judge.read({FEE!r}, {CLAIM!r}, [Passage(id="p", text={SOURCE!r})]))
print(reading.claims[0].verdict, "torch" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["supported", "False"]


async def test_a_model_that_is_not_for_entailment_is_refused():
    judge = LocalJudge(JudgeSettings(model="sentence-transformers/all-MiniLM-L6-v2"), VerdictCache.off())
    with pytest.raises(InputError, match="not an entailment model"):
        await judge.verify(FEE, CLAIM, context(SOURCE))


def test_the_shipped_calibration_is_of_this_judge(judge, tmp_path):
    calibration = load_calibration(judge.identity, tmp_path)
    assert calibration, "Run experiments/benchmarks/judge.py DATA --only calibration"
    assert not (calibration.disagreements or calibration.splits)
