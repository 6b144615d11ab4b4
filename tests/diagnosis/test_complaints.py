"""Which complaint is followed, on answers of the length and form that chat models write."""

import pytest

from harness.variants.overlap import terms
from tests.doubles import WordJudge
from tests.simulated import diagnose

QUERY = "How long is the warranty on the Kestrel drill?"
TERMS = "Kestrel drill\nThe warranty on the Kestrel drill is 12 months. Claims need the receipt."
BATTERY = "Spare batteries\nA spare battery is guaranteed for 90 days."
RETURNS = "Returns\nUnused tools can be returned within 30 days."
REFERENCE = (
    "The warranty on the Kestrel drill is 12 months. The shop was founded in 1962 by two carpenters. "
    "For more information, call 800-555-0100."
)
DECLINE = "Sorry, the documents do not say how long the warranty is."


def answer(lead):
    return (
        f"Happy to help?\n\n{lead}\n\n- Claims need the receipt.\n- Unused tools can be returned within 30 days.\n\n"
        "Anything else?"
    )


def says(value):
    return answer(f"The warranty on the Kestrel drill is **{value}**.")


def reads(seen):
    """A healthy model."""
    return says("12 months") if "12 months" in seen else answer(DECLINE)


def borrows(seen):
    return says("90 days") if BATTERY in seen else reads(seen)


def case(context=None, **fields):
    passages = context or {"terms": TERMS, "battery": BATTERY, "returns": RETURNS}
    return {
        "id": "drill",
        "query": QUERY,
        "context": [{"id": name, "text": text} for name, text in passages.items()],
        "prompt": {"system": "You help customers of a tool shop."},
        "model": {"name": "openai/m", "temperature": 0.7},
        "answer": says("90 days"),
        **fields,
    }


WITHOUT_TERMS = {"receipt": "Claims need the receipt.", "returns": RETURNS}


@pytest.mark.parametrize(
    "note",
    [
        "nope, it's 12 months",
        "no, 12 months",
        "12 months not 90 days",
        "should be twelve months (see section 4)",
        "It's 12 months, not what you said",
        "90 days is wrong",
        "90 days?",
    ],
)
def test_a_note_in_any_wording_leads_to_the_same_cause(note):
    result = diagnose(case(feedback=note), borrows)
    (symptom,), leading = result.symptoms, result.hypotheses[0]
    assert symptom.said == "90 days"
    assert symptom.should_say in ("12 months", "twelve months")
    assert (leading.cause, leading.passages, leading.confidence) == ("noisy_context_fusion", ("battery",), "high")
    assert result.fix.symptom_gone
    assert result.generated <= 25


@pytest.mark.parametrize(
    ("note", "value"),
    [
        ("Missing Ada Brook, she is named on the page", "Ada Brook"),
        ("should mention the restocking fee", "restocking fee"),
        ("the form is RT 40B (FAQ #7)", "RT 40B"),
        ("it's called warranty_days, see the API page", "warranty_days"),
    ],
)
def test_the_value_of_a_note_need_not_be_a_figure(note, value):
    result = diagnose(case(WITHOUT_TERMS, answer=answer(DECLINE), feedback=note), lambda seen: answer(DECLINE))
    assert result.symptoms[0].should_say == value


def test_the_note_never_reaches_the_generator_and_a_made_up_passage_is_no_fix():
    prompts = []
    data = case(WITHOUT_TERMS, answer=answer(DECLINE), feedback="ugh, everyone knows it's 12 months")
    result = diagnose(data, lambda seen: prompts.append(seen.prompt) or reads(seen))
    leading = result.hypotheses[0]
    assert not any("everyone knows" in prompt for prompt in prompts)
    assert (leading.cause, leading.confidence, result.fix) == ("retrieval_omission", "medium", None)
    assert "made-up" in leading.supporting[-1].text


@pytest.mark.parametrize(("retrieved", "confirmed"), [([], False), ([TERMS], True)])
def test_an_end_users_comment_confirms_nothing_unless_a_passage_agrees(retrieved, confirmed):
    data = case(WITHOUT_TERMS, answer=answer(DECLINE), feedback="it's 12 months", feedback_from="user")
    assert diagnose(data | {"retrieved": retrieved}, reads).hypotheses[0].provisional is not confirmed


def test_a_note_about_a_link_follows_the_citation():
    miscited = answer("The warranty on the Kestrel drill is 12 months [3].")
    result = diagnose(case(answer=miscited, feedback="the link goes to the wrong page"), reads)
    assert result.hypotheses[0].cause == "citation_misalignment"


def test_a_bare_thumbs_down_on_a_sound_answer_is_left_open():
    assert diagnose(case(answer=says("12 months"), feedback="bad"), reads).hypotheses[0].cause == "inconclusive"


def test_a_sound_answer_may_leave_out_a_side_remark():
    result = diagnose(case(answer=says("12 months"), reference=REFERENCE), reads)
    assert [(h.cause, h.confidence) for h in result.hypotheses] == [("no_fault", "high")]
    assert any("1962" in symptom.text for symptom in result.noticed)


def test_a_contradicted_value_outranks_an_omission():
    context = {"old": TERMS.replace("12", "21"), "returns": RETURNS}
    data = case(context, answer=says("21 months"), reference=f"The shop was founded in 1962. {REFERENCE}")
    data["context"][0]["status"] = "superseded"
    result = diagnose(data, lambda seen: says("21 months") if "21 months" in seen else reads(seen))
    assert [(symptom.said, symptom.should_say) for symptom in result.symptoms] == [("21 months", "12 months")]
    assert result.hypotheses[0].cause == "stale_source"


def test_the_needed_fact_of_a_how_to_is_the_one_that_was_asked_for():
    steps = "Ensure that the CLI is installed. Log in to your account. To delete a bucket, run `store rm --force`."
    decline = "Sorry, the documents do not say how to delete a bucket."
    data = case(WITHOUT_TERMS, query="How do I delete a bucket?", answer=decline, reference=steps)
    result = diagnose(data, lambda seen: "Run `store rm --force`." if "rm --force" in seen else decline)
    assert result.symptoms[0].should_say == "store rm --force"
    assert result.hypotheses[0].cause == "retrieval_omission"


POOL = "Limits\nThe client keeps at most 100 connections open."
SAMPLE = "\n\n```python\nimport httpx\nlimits = httpx.Limits(max_connections=10)\n```"


def pool(seen):
    return f"The client keeps at most {100 if '100' in seen else 10} connections open.{SAMPLE}"


def pool_case(**fields):
    wrong = f"The client keeps at most 10 connections open.{SAMPLE}"
    return case(WITHOUT_TERMS, query="How many connections does the client keep open?", answer=wrong, **fields)


def test_a_code_block_is_no_symptom_when_the_fact_was_not_retrieved():
    result = diagnose(pool_case(reference="The client keeps at most 100 connections open."), pool)
    assert [symptom.said for symptom in result.symptoms] == ["10"]
    assert result.hypotheses[0].cause == "retrieval_omission"


@pytest.mark.parametrize("field", ["reference", "feedback"])
def test_the_old_value_in_a_code_sample_is_not_the_old_claim(field):
    result = diagnose(pool_case(retrieved=[POOL], **{field: "that's wrong, it should be 100"}), pool)
    restored = next(variant for variant in result.variants if variant.kind == "restore")
    assert {sample.gives for sample in restored.samples} == {"right"}
    assert (result.hypotheses[0].cause, result.fix.summary) == ("packing_loss", "The answer was right 4 times of 4.")


def test_the_wrong_value_may_be_given_for_what_it_is_true_of():
    def careful(seen):
        return f"{DECLINE} A spare battery is guaranteed for 90 days." if BATTERY in seen else DECLINE

    result = diagnose(case({"battery": BATTERY, "returns": RETURNS}, feedback="it's 12 months"), careful)
    assert {sample.gives for sample in result.variants[0].samples} == {"none"}


def test_gold_holds_the_evidence_for_the_claim_that_is_followed():
    wrong = says("12 months").replace("30 days", "60 days")
    result = diagnose(case(answer=wrong, required=["The warranty is 12 months"]), lambda seen: wrong)
    gold = next(variant for variant in result.variants if variant.id == "gold")
    assert result.symptoms[0].said == "60 days"
    assert "returns" in [passage.id for passage in gold.passages]


def test_a_fact_that_is_packed_in_other_words_is_not_blamed_on_retrieval():
    context = {"terms": "Kestrel drill\nWe cover it for twelve months.", "returns": RETURNS}
    result = diagnose(case(context, answer=DECLINE, reference=REFERENCE), lambda seen: DECLINE)
    assert result.hypotheses[0].cause == "over_abstention"


def test_a_fact_that_never_reached_the_model_is_no_fault_of_its_memory():
    result = diagnose(case(WITHOUT_TERMS, feedback="it's 12 months"), lambda seen: says("90 days"))
    assert (result.hypotheses[0].cause, result.hypotheses[0].confidence) == ("retrieval_omission", "low")
    assert "model_prior" not in [hypothesis.cause for hypothesis in result.hypotheses]


def test_the_variants_are_built_around_the_fact_that_is_followed():
    context = {"terms": f"Option 4\n{TERMS} Jurors must be 18.", "battery": BATTERY, "returns": RETURNS}
    built = {variant.id: variant for variant in diagnose(case(context, feedback="it's 12 months"), borrows).variants}
    old = next(p.text for p in built["contradiction-after"].passages if p.status == "superseded")
    assert "Option 4" in old
    assert "must be 18" in old
    assert "12 months" not in old
    assert not any("12 months" in passage.text for passage in built["removal"].passages)
    assert any("Claims need the receipt." in passage.text for passage in built["removal"].passages)


EARLIER = [
    {"role": "user", "content": "Is the drill any good?"},
    {"role": "assistant", "content": "It is our best seller. It comes with 90 days of warranty."},
]


def test_a_wrong_value_from_an_earlier_turn_is_carried_over():
    data = case({"terms": TERMS, "returns": RETURNS}, history=EARLIER, feedback="it's 12 months")
    result = diagnose(data, lambda seen: says("90 days") if "90 days of" in seen else reads(seen))
    assert (result.hypotheses[0].cause, result.hypotheses[0].confidence) == ("history_carryover", "high")
    fix = next(variant for variant in result.variants if variant.id == "fix")
    assert [turn.content for turn in fix.history] == ["Is the drill any good?", "It is our best seller."]


def test_an_earlier_turn_that_only_repeats_a_passage_is_not_the_cause():
    assert diagnose(case(history=EARLIER, feedback="it's 12 months"), borrows).hypotheses[0].passages == ("battery",)


COVER = "Refurbished tools\nWe cover each against faults for 12 months."
UNRELATED = "Gift cards\nThey expire after 12 months."


def test_a_passage_with_the_value_in_other_words_is_the_evidence_if_the_model_reads_it_so():
    result = diagnose(
        case({"cover": COVER, "battery": BATTERY, "returns": RETURNS}, feedback="it's 12 months"), borrows
    )
    assert (result.hypotheses[0].cause, result.hypotheses[0].confidence) == ("noisy_context_fusion", "high")


def test_a_passage_with_the_value_for_something_else_does_not_hide_a_retrieval_miss():
    data = case({"cards": UNRELATED, "returns": RETURNS}, answer=DECLINE, feedback="it's 12 months")
    result = diagnose(data, lambda seen: says("12 months") if "is 12 months" in seen else DECLINE)
    assert result.hypotheses[0].cause == "retrieval_omission"


def test_a_note_that_gives_what_the_answer_says_is_no_fault_of_retrieval():
    leading = diagnose(case(answer="It is 12 months.", feedback="nope, it's 12 months"), reads).hypotheses[0]
    assert (leading.cause, "does say 12 months" in leading.summary) == ("inconclusive", True)


@pytest.mark.parametrize(
    "note", ["says 90 days, should be 12 months", "90 days -> 12 months", "it said 90 days but it's 12 months"]
)
def test_a_note_may_give_both_values(note):
    result = diagnose(case(feedback=note), borrows)
    assert (result.symptoms[0].said, result.hypotheses[0].cause) == ("90 days", "noisy_context_fusion")


@pytest.mark.parametrize(
    "note",
    [
        "wrong, ticket #48213",
        "wrong, contact dana@corp.example",
        "Reviewed by Dana Smith",
        "1/5",
        "rubbish, escalate to legal",
    ],
)
@pytest.mark.parametrize("reference", [REFERENCE, None])
def test_the_paperwork_in_a_note_is_no_value(note, reference):
    prompts = []
    data = case(feedback=note, **({"reference": reference} if reference else {}))
    result = diagnose(data, lambda seen: prompts.append(seen.prompt) or borrows(seen))
    assert (result.symptoms[0].should_say, result.hypotheses[0].cause) == ("12 months", "noisy_context_fusion")
    assert not any(word in prompt for prompt in prompts for word in ("48213", "dana", "Dana", "1/5", "legal"))


@pytest.mark.parametrize(
    ("note", "by"), [("12 months??", "user"), ("yes 12 months", "reviewer"), ("12 months, correct", "reviewer")]
)
def test_a_doubt_or_an_approval_does_not_make_a_source_wrong(note, by):
    leading = diagnose(case(answer=says("12 months"), feedback=note, feedback_from=by), reads).hypotheses[0]
    assert leading.cause == "inconclusive"


def test_an_arm_that_repeats_the_wrong_value_is_at_fault_and_one_that_does_not_is_not():
    data = case(answer=None, feedback="it's 12 months")
    assert diagnose(data, borrows).hypotheses[0].cause == "noisy_context_fusion"
    assert diagnose(data, reads).hypotheses[0].cause == "no_fault"


def test_gold_that_the_reader_may_not_see_is_never_sent_or_offered():
    secret = {"id": "secret", "text": f"{TERMS} Our margin is high.", "access": ["staff"]}
    data = case(
        WITHOUT_TERMS, answer=DECLINE, reference=REFERENCE, retrieved=[secret], gold=["secret"], access=["public"]
    )
    prompts = []
    result = diagnose(
        data | {"distractors": [secret | {"id": "d"}]}, lambda seen: prompts.append(seen.prompt) or DECLINE
    )
    assert not any("margin" in prompt for prompt in prompts)
    assert (result.hypotheses[0].cause, result.fix) == ("no_fault", None)


class HearsNot(WordJudge):
    """Also tells a sentence from its denial."""

    async def verify(self, query, statement, passages):
        claim = await super().verify(query, statement, passages)
        turned = claim.verdict == "supported" and all(("not" in statement) != ("not" in p.text) for p in passages)
        return claim.model_copy(update={"verdict": "contradicted"}) if turned else claim

    async def match(self, query, claim, answer):
        match = await super().match(query, claim, answer)
        return "other" if match == "same" and ("not" in claim) != ("not" in answer) else match


NOT_COVERED = "The Kestrel drill is not covered for commercial use."


@pytest.mark.parametrize(
    "known", [{"reference": NOT_COVERED}, {"required": [NOT_COVERED]}, {"feedback": f"no, {NOT_COVERED}"}]
)
def test_an_answer_that_says_the_opposite_is_wrong_though_no_value_differs(known):
    covered = NOT_COVERED.replace("not ", "")
    data = case({"terms": covered, "returns": RETURNS}, query="May I use it at work?", answer=covered, **known)
    result = diagnose(
        data, lambda seen: covered if covered in seen else DECLINE, judge={"kind": f"{__name__}:HearsNot"}
    )
    assert (result.hypotheses[0].cause, result.hypotheses[0].passages) == ("source_error", ("terms",))


def test_a_passage_that_merely_mentions_the_value_does_not_end_the_search_of_the_corpus(tmp_path):
    (tmp_path / "terms.txt").write_text(TERMS)
    mention = "Ask within 12 months for a copy of the Kestrel drill warranty card."
    data = case({"cards": mention, "returns": RETURNS}, answer=DECLINE, feedback="it's 12 months")
    result = diagnose(data, lambda seen: says("12 months") if TERMS in seen else DECLINE, corpus={"path": tmp_path})
    assert [passage.id for passage in result.hypotheses[0].missed] == ["terms.txt"]


@pytest.mark.parametrize(
    ("lead", "note", "said", "right"),
    [
        ("Behind each claim stands Fixwell, which repairs drills.", "it is handled by Toolmend", "Fixwell", "Toolmend"),
        ("Broken drills simply travel to the city store.", "they go to the repair depot", "city store", "repair depot"),
    ],
)
def test_the_wording_around_a_value_is_not_taken_for_it(lead, note, said, right):
    result = diagnose(case(WITHOUT_TERMS, answer=answer(lead), feedback=note), lambda seen: answer(lead))
    assert (result.symptoms[0].said, result.symptoms[0].should_say) == (said, right)


def test_where_no_source_answers_the_guess_is_followed_and_not_an_opening_remark():
    text = "There are two sides to this question.\n\n" + says("36 months")
    assert diagnose(case(WITHOUT_TERMS, answer=text, gold=[]), lambda seen: text).symptoms[0].said == "36 months"


class Wavering(WordJudge):
    """Is never sure of a flag, as the local judge often is not."""

    def _verdict(self, statement, passages):
        claim = super()._verdict(statement, passages)
        return claim if claim.verdict == "supported" else claim.model_copy(update={"support": 0.3})


def test_no_fault_is_not_sure_while_a_flag_stands():
    text = says("12 months") + "\n\nUnused tools and spare batteries need their box."
    (leading,) = diagnose(
        case(answer=text, reference=REFERENCE), reads, judge={"kind": f"{__name__}:Wavering"}
    ).hypotheses
    assert (leading.cause, leading.confidence) == ("no_fault", "medium")
    assert "their box" in leading.needs


@pytest.mark.parametrize(("claim", "confidence"), [(TERMS[14:62], "high"), (BATTERY[16:-1], "medium")])
def test_a_wrong_citation_is_sure_only_beside_a_claim_that_the_reference_backs(claim, confidence):
    text = f"{claim} [3].\n\nThe Kestrel drill warranty is 12 months."
    leading = diagnose(case(answer=text, reference=REFERENCE), reads).hypotheses[0]
    assert (leading.cause, leading.confidence) == ("citation_misalignment", confidence)


class Lenient(WordJudge):
    """Takes a passage that has all of a statement's words to support it, as both real judges mostly do."""

    async def verify(self, query, statement, passages):
        claim = await super().verify(query, statement, passages)
        has_words = any(terms(statement) <= terms(passage.text) for passage in passages)
        return claim.model_copy(update={"verdict": "supported" if has_words else "not_found"})


@pytest.mark.parametrize(
    ("ending", "cause"), [("battery is 90 days", "noisy_context_fusion"), ("is 90 days from delivery", "source_error")]
)
def test_a_page_about_a_part_of_the_subject_is_not_called_wrong(ending, cause):
    other = f"The warranty on the Kestrel drill {ending}."
    data = case({"terms": TERMS, "other": other, "returns": RETURNS}, feedback="nope, it's 12 months")
    result = diagnose(
        data, lambda seen: says("90 days") if other in seen else reads(seen), judge={"kind": f"{__name__}:Lenient"}
    )
    assert (result.hypotheses[0].cause, result.hypotheses[0].passages) == (cause, ("other",))


def test_a_note_with_two_corrections_makes_two_complaints():
    wrong = says("90 days").replace("30 days", "45 days")
    data = case(answer=wrong, feedback="warranty is 12 months, and returns are within 30 days")
    found = {(symptom.said, symptom.should_say) for symptom in diagnose(data, lambda seen: wrong).symptoms}
    assert found == {("90 days", "12 months"), ("45 days", "30 days")}


@pytest.mark.parametrize("known", ["feedback", "reference"])
def test_a_wrong_value_may_be_plain_words_that_the_judge_lets_pass(known):
    right, wrong = ("Faulty drills are exchanged for " + words + "." for words in ("store credit", "gift vouchers"))
    texts = {"feedback": "it's store credit", "reference": "A faulty drill can be exchanged for store credit."}
    data = case({"old": wrong, "returns": RETURNS}, query="What if my drill is faulty?", answer=answer(wrong))
    result = diagnose(
        data | {known: texts[known]}, lambda seen: answer(next((t for t in (wrong, right) if t in seen), DECLINE))
    )
    assert (result.symptoms[0].said, result.symptoms[0].should_say) == ("gift vouchers", "store credit")
    assert result.hypotheses[0].cause == "source_error"


def test_what_follows_a_refusal_is_not_the_fact():
    reference = "Claims need the receipt, and are settled by a free repair."
    text = "Sorry, the documents do not say how claims are settled.\n\nClaims need the receipt."
    result = diagnose(
        case(WITHOUT_TERMS, query="How are claims settled?", answer=text, reference=reference), lambda seen: text
    )
    assert {sample.gives for sample in result.variants[0].samples} == {"none"}


def test_a_closing_offer_is_no_refusal():
    text = says("12 months") + "\n\nAsk if the documents do not cover your case."
    assert diagnose(case(answer=text, reference=REFERENCE), reads).hypotheses[0].cause == "no_fault"


@pytest.mark.parametrize(("ours", "theirs"), [("the U.S.", "the United States"), ("Dr. Schick", "Béla Schick")])
def test_another_name_for_one_thing_is_no_conflict(ours, theirs):
    text, reference = (f"The warranty from {name} on the Kestrel drill is 12 months." for name in (ours, theirs))
    result = diagnose(case({"terms": text, "returns": RETURNS}, answer=text, reference=reference), lambda seen: text)
    assert result.hypotheses[0].cause == "no_fault"


def test_a_side_remark_that_is_left_out_does_not_hide_a_wrong_citation():
    reference = "The Kestrel drill warranty can be extended to 36 months. Claims need the receipt."
    data = case(answer="Claims need the receipt [2].", reference=reference)
    assert "citation_misalignment" in [hypothesis.cause for hypothesis in diagnose(data, reads).hypotheses]


@pytest.mark.parametrize(
    ("note", "private"),
    [
        ("wrong, customer is maria.g@mail.example", "maria"),
        ("Useless. My account number is 7731-2209", "7731"),
        ("didn't help. - Tom Becker", "Becker"),
        ("should be 12 months; we had to refund $588 to Tom Becker", "Becker"),
    ],
)
def test_a_private_detail_in_a_note_is_not_sent_as_the_fact(note, private):
    prompts = []
    data = case(WITHOUT_TERMS, answer=answer(DECLINE), feedback=note)
    diagnose(data, lambda seen: prompts.append(seen.prompt) or reads(seen))
    assert not any(private in prompt for prompt in prompts)


@pytest.mark.parametrize(
    "known",
    [
        {"feedback": "12 months is right, not 6 months"},
        {"feedback": "Great answer. The old bot said 6 months"},
        {"reference": "The warranty on the Kestrel drill is 12 months. On a used one it is 6 months."},
    ],
)
def test_a_right_answer_is_not_corrected_to_a_value_that_is_only_mentioned(known):
    data = case(answer=says("12 months"), retrieved=["A used Kestrel drill has a warranty of 6 months."], **known)
    leading = diagnose(data, lambda seen: says("6 months") if "of 6 months" in seen else reads(seen)).hypotheses[0]
    assert leading.cause in ("no_fault", "inconclusive") or leading.provisional


def test_a_tables_header_is_not_its_wrong_value():
    table = "| Plan | Seats |\n|---|---|\n| Starter | 5 |\n| Pro | 25 |"
    assert diagnose(case(answer=table, feedback="25 seats is wrong"), lambda seen: table).symptoms[0].said == "25"


def test_other_words_that_the_judge_finds_the_reference_to_support_are_no_conflict():
    text, reference = (
        f"The new warranty policy at Kestrel Tools {verb} on 4 January 2027." for verb in ("starts", "takes effect")
    )
    result = diagnose(
        case({"terms": reference, "returns": RETURNS}, answer=text, reference=reference), lambda seen: text
    )
    assert result.hypotheses[0].cause == "no_fault"
