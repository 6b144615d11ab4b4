import json

from harness.records.variant import Variant
from tests.simulated import NOISE, RIGHT, case, diagnose, reader


def variants(data, model=reader, **settings):
    return {variant.id: variant for variant in diagnose(data, model, **settings).variants}


def texts(variant):
    return [passage.text for passage in variant.passages]


def test_all_five_variants_are_built_from_the_case_alone():
    built = variants(case(answer=RIGHT, reference=None))
    assert built["gold"].status == "skipped"
    assert "reference" in built["gold"].reason
    built = variants(case(answer=RIGHT))
    kinds = {variant.kind for variant in built.values() if variant.status == "run"}
    assert kinds == {"replay", "gold", "removal", "contradiction", "distractor", "citation_swap"}
    assert all(sample.healthy for variant in built.values() for sample in variant.samples[:1])


def test_variants_are_seeded():
    assert variants(case(answer=RIGHT)) == variants(case(answer=RIGHT))


def test_removal_takes_every_copy_and_paraphrase_and_keeps_labels():
    copy = {"id": "copy", "text": f"{NOISE[5]} A Kestrel drill has 24 months of warranty."}
    removal = variants(case(copy, answer=RIGHT))["removal"]
    assert not any("24" in text for text in texts(removal))
    assert [(p.label, p.text) for p in removal.passages if p.id == "copy"] == [("3", NOISE[5])]


def test_a_status_is_written_into_the_text_only_if_the_template_hides_it():
    hidden = variants(case(answer=RIGHT))
    assert texts(hidden["contradiction-before"])[-1] == texts(hidden["contradiction-after"])[-2] == f"(current) {RIGHT}"
    shown = variants(case(answer=RIGHT, prompt={"passage": "[{label}] {status}: {text}"}))["contradiction-after"]
    assert [p.status for p in shown.passages[-2:]] == ["current", "superseded"]
    assert texts(shown)[-2] == RIGHT


def test_a_distractor_that_answers_or_is_restricted_is_not_used():
    secret = {"text": "The Kestrel drill supplier is in talks.", "access": ["board"]}
    fine = "The Kestrel drill comes in a blue box."
    added = texts(variants(case(answer=RIGHT, retrieved=[RIGHT.replace("24", "9"), secret, fine]))["distractor"])
    assert fine in added
    assert not any("9 months" in text or "talks" in text for text in added)


def test_the_cases_own_choices_win():
    own = {"conflict": {"text": RIGHT.replace("24", "7")}, "distractors": ["Drills are loud."], "remove": NOISE[0]}
    built = variants(case(answer=RIGHT, **own))
    assert "7 months" in built["contradiction-after"].rival
    assert "Drills are loud." in texts(built["distractor"])
    assert NOISE[0] not in texts(built["removal"])


def test_a_writers_text_is_used_only_if_it_passes_the_same_checks():
    def writing(**written):
        return variants(
            case(answer=RIGHT),
            lambda s: json.dumps(written) if "JSON data" in s else reader(s),
            variants={"writer": {"model": "openai/w"}},
        )

    built = writing(other_value="99 months", distractors=["Drills need oiling."])
    assert built["contradiction-after"].rival == RIGHT.replace("24", "99")
    assert "Drills need oiling." in texts(built["distractor"])
    built = writing(other_value="two years", distractors=[f"Note: {RIGHT}"])
    assert "24" not in built["contradiction-after"].rival
    assert "two years" not in built["contradiction-after"].rival
    assert sum(RIGHT in text for text in texts(built["distractor"])) == 1


def test_history_is_always_sent():
    prompts = []
    diagnose(
        case(history=[{"role": "user", "content": "I bought it in May."}]), lambda s: prompts.append(s.prompt) or "No."
    )
    assert len(prompts) > 5
    assert all("I bought it in May." in prompt for prompt in prompts)


def shouting(case, rng):
    passages = [passage.model_copy(update={"text": passage.text.upper()}) for passage in case.context]
    return Variant(id="shouting", kind="shouting", description="In capitals", passages=passages)


def test_a_users_variant_plugs_in():
    result = diagnose(case(answer=RIGHT), reader, variants={"kinds": ["tests.experiment.test_building:shouting"]})
    assert [(finding.kind, finding.variant) for finding in result.findings] == [("fails_variant", "shouting")]
