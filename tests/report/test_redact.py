import pytest
from pydantic import ValidationError

from harness.config.report import RedactSettings
from harness.experiment.store import open_run
from harness.records.diagnosis import Symptom
from harness.records.errors import InputError
from harness.records.ledger import Evidence
from harness.records.passage import Passage
from harness.records.prompt import Message
from harness.report.masks import MASK, Patterns, masked
from harness.report.redact import write_redacted
from tests.report import examples
from tests.report.examples import CONTEXT, GOOD, RIGHT, SUPPORTED, diagnosed, ledger, run, scored

SECRET = Passage(
    id="board", title="Zephyr minutes", access=("board",), text="Kestrel will be bought for 48,500 crowns in May."
)
PARAPHRASE = "A takeover of the firm is planned for spring."
CONTACT = "Write to ann.lee@example.com or ring +44 20 7946 0958 about Project Osprey."
PRIVATE = ("Zephyr", "Kestrel", "48,500", "48500", "crowns", "takeover", "ann.lee", "7946", "Osprey", "purchase")


def leaky():
    answer = ledger(
        (CONTACT, "not_found", ()),
        (PARAPHRASE, "supported", (Evidence(passage="board", span=(0, 20)),)),
        ("The price of KESTREL is 48500.", "not_found", ()),
        SUPPORTED,
    )
    claims = list(answer.claims)
    claims[1] = claims[1].model_copy(update={"reason": "The passage announces a purchase."})
    base = diagnosed("ann.lee@example.com")
    unlabelled = Passage(id="copy", text=SECRET.text)
    inputs = {
        "context": (*CONTEXT, SECRET),
        "gold": (unlabelled,),
        "messages": (Message(role="user", content=SECRET.text),),
    }
    return base.model_copy(
        update={
            "case": base.case.model_copy(update={**inputs, "answer": answer.text, "tags": {"Osprey": CONTACT}}),
            "answer": answer.model_copy(update={"claims": tuple(claims)}),
            "symptoms": (Symptom(id="s1", kind="bad_claim", text=PARAPHRASE),),
            "hypotheses": (base.hypotheses[0].model_copy(update={"summary": f"“{PARAPHRASE}” follows Zephyr."}),),
        }
    )


@pytest.mark.parametrize("others", [[], [scored("other", GOOD, (*CONTEXT, Passage(id="d", text=SECRET.text)))]])
def test_no_file_of_the_copy_holds_private_text(tmp_path, others):
    calibration = examples.calibration()
    split = calibration.splits[0].model_copy(update={"answer": PARAPHRASE})
    made = run(
        [leaky(), *others],
        command=r"harness diagnose ann.lee@example.com.yaml redact.patterns=[O[s]prey]",
        settings={"redact": {"patterns": ["O[s]prey"]}, "prompt": {"system": CONTACT}},
        calibration=calibration.model_copy(update={"splits": (split,)}),
    )
    write_redacted(made, tmp_path)
    files = {path.name: path.read_text("utf-8").lower() for path in tmp_path.rglob("*.*")}
    assert {"results.json", "config.yaml", "report.html", "report.md", "claims.csv"} <= files.keys()
    assert any(name.endswith(".svg") for name in files)
    leaks = [(name, word) for name, text in files.items() for word in (*PRIVATE, "O[s]prey") if word.lower() in text]
    assert leaks == []
    assert "redacted copy" in files["report.html"]


def test_spans_line_up_and_public_text_stays(tmp_path):
    original = leaky()
    write_redacted(run([original]), tmp_path, RedactSettings(patterns=("Project Osprey",)))
    [copy] = open_run(tmp_path).cases
    assert len(copy.answer.text) == len(original.answer.text)
    assert [copy.answer.text[slice(*claim.span)] for claim in copy.answer.claims] == [
        c.text for c in copy.answer.claims
    ]
    assert copy.answer.claims[0].text == f"Write to {MASK * 19} or ring {MASK * 16} about {MASK * 14}."
    assert copy.answer.claims[3].text == RIGHT
    assert copy.case.context[:2] == CONTEXT[:2]
    assert copy.case.context[-1].text == MASK * len(SECRET.text)


def test_a_restricted_chinese_passage_is_masked_where_it_is_repeated(tmp_path):
    secret = Passage(id="内部", text="公司将于五月收购红隼。", access=("董事会",))
    result = scored("a", ledger(("红隼会被收购。", "not_found", ())), (secret,), "有什么计划？")
    assert not set("红隼收购") & set(write_redacted(run([result]), tmp_path).cases[0].model_dump_json())


def test_masked_ids_stay_distinct(tmp_path):
    copy = write_redacted(run([scored(f"{name}@example.com", GOOD) for name in "ab"], "score"), tmp_path)
    assert len({result.id for result in copy.cases}) == 2


@pytest.mark.parametrize(
    "text",
    ["(415) 555-0132", "+1 415.555.0132", "06 12 34 56 78", "13800138000", "555-0132", "o'neil+x@mail.example.org"],
)
def test_built_in_patterns_mask(text):
    assert masked(f"at {text}.", Patterns([]).find(f"at {text}.")) == f"at {MASK * len(text)}."


@pytest.mark.parametrize(
    "text", ["2026-09-01", "01.09.2026", "2026-09-01 10:30", "(2025-2026)", "$1,250,000", "0.3333333"]
)
def test_dates_and_amounts_are_not_phone_numbers(text):
    assert list(Patterns([]).find(text)) == []


def test_a_folder_in_use_is_refused(tmp_path):
    (tmp_path / "calls.jsonl").write_text("mine")
    with pytest.raises(InputError, match="not empty"):
        write_redacted(run([diagnosed()]), tmp_path)


def test_a_broken_pattern_is_named():
    with pytest.raises(ValidationError, match=r"patterns.0\s+Value error, is not a regular expression"):
        RedactSettings(patterns=("(",))
