import re
import uuid
from pathlib import Path
from types import NoneType
from typing import Annotated, Literal, get_args, get_origin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, ValidationError

import harness
from harness.config.report import RedactSettings
from harness.experiment.store import open_run, write_results
from harness.records.call import ModelSpec
from harness.records.diagnosis import Symptom
from harness.records.errors import InputError
from harness.records.ledger import Evidence
from harness.records.passage import Passage
from harness.records.prompt import Message
from harness.records.result import CaseResult
from harness.report.masks import MASK, Patterns, masked
from harness.report.redact import _Redactor, write_redacted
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


PHONES = [
    *("(415) 555-0132", "+1 415.555.0132", "06 12 34 56 78", "06.12.34.56.78", "13800138000", "555-0132", "4155550132"),
    *("+44 20 7946\n0958", "415-555-\r\n0132", "(555) 123\n  4567", "07700\n900123", "415\n5550132"),
    *("+33\u202f6\u202f12\u202f34\u202f56\u202f78", "020\u20097946\u20090958", "415\u2011555\u20110132"),
    *("＋８１ ３ １２３４ ５６７８", "+49 (0)30/123456", "4111 1111 1111 1111", "078-05-1120", "555-0132 / 555-0133"),
]
EMAILS = ["o'neil+x@mail.example.org", "ann%40example.com", "root@localhost", "li@163.com", "ann@\nexample.com"]


@pytest.mark.parametrize("text", [*PHONES, *EMAILS, "ann [at] example [dot] com"])
def test_built_in_patterns_mask(text):
    assert masked(f"at {text}.", Patterns([]).find(f"at {text}.")) == f"at {MASK * len(text)}."


@pytest.mark.parametrize(
    "text",
    [
        *("Tel-415-555-0132", "415-555-0132x12", "tel:+14155550132", "电话4155550132", "phone #4155550132"),
        *("Call to order 4155550132", "To order: 415 555 0132", "2026-09-01 415 555 0132", "wa.me/14155550132"),
    ],
)
def test_words_and_dates_beside_a_phone_number_do_not_hide_it(text):
    assert not re.search("555|0132", masked(text, Patterns([]).find(text)))


@pytest.mark.parametrize(
    "text",
    [
        *("2026-09-01", "01.09.2026", "2026-09-01 10:30", "(2025-2026)", "$1,250,000", "1 250 000 €", "0.3333333"),
        *("gpt-4o-2024-08-06", "claude-3-5-sonnet-20241022", "vertex_ai/claude-3-5-sonnet@20240620", "recall@5"),
        *("us.anthropic.claude-3-7-sonnet-20250219-v1:0", "gpt-4.1-2025-04-14", "2026-09-01T10:30:00.123456"),
        *("INC-20240815", "ZD-4155550132", "INC0012345678", "ticket 48213377", "#48213377", "order no. 2024-001234"),
        *("1500\n2500\n3500\n4500", "pydantic@2.12.0"),
    ],
)
def test_dates_amounts_model_names_and_ids_are_kept(text):
    assert list(Patterns([]).find(f"See {text}.")) == []


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.randoms(use_true_random=True))
def test_a_uuid_is_kept(rng):
    assert list(Patterns([]).find(f"Trace {uuid.UUID(int=rng.getrandbits(128), version=4)} failed.")) == []


def test_a_passages_id_is_kept_wherever_it_is_named(tmp_path):
    result = scored("360001234567", GOOD, (*CONTEXT, Passage(id="48213377", text="Other.")))
    result = result.model_copy(update={"notes": ("Without 48213377 it goes.",)})
    assert write_redacted(run([result]), tmp_path).cases[0] == result


@pytest.mark.parametrize(
    ("echo", "left"),
    [
        ("It says “Write to ann.l…”", "ann"),
        ("It says “or ring +44 20 7…”", "44"),
        ("It says “…958 about Project”", "958"),
        ("It says “about Project Osp…”", "Osp"),
        ("The passage gives 7,946, not 0958.", "946|958"),
        ("No passage has 44, 20, 7946.", "44|20"),
        ("Nothing says that Ann.Lee can help with project osprey.", "Lee|osprey"),
        ("It says “Kestr…”", "Kestr"),
    ],
)
def test_what_was_cut_or_reworded_before_masking_is_masked_too(tmp_path, echo, left):
    result = leaky().model_copy(update={"notes": (echo,)})
    [note] = write_redacted(run([result]), tmp_path, RedactSettings(patterns=["Project Osprey"])).cases[0].notes
    assert not re.search(left, note)
    assert note.split()[0] == echo.split()[0]


def filled(kind, text):
    """A value of any type in a result, with `text` in every string that is not a fixed choice."""
    origin, inner = get_origin(kind), [each for each in get_args(kind) if each not in (NoneType, ...)]
    if origin is tuple:
        return tuple(filled(each, text) for each in inner)
    if origin is dict:
        return {text: filled(inner[1], text)}
    if origin is Annotated:
        return filled(inner[0], text)
    if origin is not None:
        return inner[0] if origin is Literal else filled(inner[-1], text)
    if issubclass(kind, BaseModel):
        return kind.model_construct(**{name: filled(each.annotation, text) for name, each in kind.model_fields.items()})
    return text if kind is str else kind(1)


def test_every_text_field_that_a_result_has_is_masked():
    result = filled(CaseResult, "ann.lee@example.com")
    assert result.model_dump_json().count("ann.lee") > 100
    assert "ann.lee" not in _Redactor([run([result])], None).case(result).model_dump_json()


def test_a_copy_opens_though_a_field_of_json_was_masked(tmp_path):
    model = ModelSpec(name="openai/gpt-4o-2024-08-06", response_format='{"default": 4155550132}')
    write_redacted(run([diagnosed().model_copy(update={"model": model})]), tmp_path)
    copy = open_run(tmp_path).cases[0].model
    assert (copy.name, "555" in copy.response_format) == (model.name, False)


def test_a_restricted_passage_from_outside_the_case_is_masked_with_its_authority(tmp_path):
    missed = SECRET.model_copy(update={"authority": "Quillon Advisers"})
    base = diagnosed()
    result = base.model_copy(update={"hypotheses": (base.hypotheses[0].model_copy(update={"missed": (missed,)}),)})
    assert not re.search("Kestrel|Zephyr|Quillon", write_redacted(run([result]), tmp_path).cases[0].model_dump_json())


def test_a_comparison_can_be_redacted_at_once_or_later(cli):
    Path("old").mkdir(), Path("new").mkdir()
    write_results(run([scored("ann.lee@example.com", GOOD)], "score"), Path("old"))
    write_results(run([leaky()], "score"), Path("new"))
    pattern = "redact.patterns=[Osprey]"
    assert cli("compare", "old", "new", "--out", "plain")[0] == cli("report", "plain")[0] == 0
    assert cli("report", "plain", "--redact", pattern)[0] == 0
    status, printed = cli("compare", "old", "new", "--redact", pattern, "--out", "at-once")
    assert (status, "redacted copy" in printed, "ann.lee" in printed) == (0, True, False)
    for folder, leaks in (("plain", True), ("plain-redacted", False), ("at-once", False)):
        text = " ".join(path.read_text("utf-8") for path in Path(folder).rglob("*.*"))
        assert ("Write to" in text, any(word in text for word in PRIVATE)) == (True, leaks)
    shared = harness.compare("old", "new", redact=[pattern]).model_dump_json()
    assert [word for word in PRIVATE if word in shared] == []


def test_a_folder_in_use_is_refused(tmp_path):
    (tmp_path / "calls.jsonl").write_text("mine")
    with pytest.raises(InputError, match="not empty"):
        write_redacted(run([diagnosed()]), tmp_path)


def test_a_broken_pattern_is_named():
    with pytest.raises(ValidationError, match=r"patterns.0\s+Value error, is not a regular expression"):
        RedactSettings(patterns=("(",))
