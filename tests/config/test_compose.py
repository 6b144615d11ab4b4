import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import hypothesis
import pytest
from hypothesis import strategies as st

from harness.config.compose import compose, compose_arms, dump
from harness.config.folders import PACKAGED
from harness.config.overrides import parse_override
from harness.config.settings import Settings
from harness.records.errors import InputError


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")

    return write


def test_default_values_live_in_the_settings():
    assert compose() == Settings()


@pytest.mark.parametrize("choice", [f"{p.parent.name}={p.stem}" for p in sorted(PACKAGED.glob("*/*.yaml"))])
def test_every_shipped_config_composes(choice):
    arms = compose_arms([choice])
    assert len({arm.name for arm in arms}) == len(arms) > 0


@pytest.mark.parametrize(
    "value",
    [
        "1.10",
        "007",
        "ollama/llama3:8b",
        "modèle (v2)",
        "it's",
        "a=b",
        "${oc.env:HOME}",
        "${price",
        "C:\\m\\x",
        "???",
        "[x]",
    ],
)
def test_a_value_arrives_as_typed(value):
    assert compose([f"generator.model={value}"]).generator.model == value


def test_hydra_syntax_and_types():
    settings = compose(
        [
            "+generator.model='a,b'",
            r"judge.model=c\,d",
            "generator.temperature=1e-1",
            "generator.api_base=http://localhost:8000/v1?a=b&c=d",
            "generator.headers={X-Team:rag}",
            "variants.kinds=[gold,mine:variant]",
            "policy.on_missing_evidence=abstain,partial",
            r"redact.patterns=ID-\d{2,4},x",
            "cache.dir=~/verdicts",
            "generator.max_tokens=null",
        ]
    )
    generator = settings.generator
    assert (generator.model, settings.judge.model, generator.temperature, generator.max_tokens) == (
        "a,b",
        "c,d",
        0.1,
        None,
    )
    assert (generator.api_base, generator.headers) == ("http://localhost:8000/v1?a=b&c=d", {"X-Team": "rag"})
    assert settings.variants.kinds == ("gold", "mine:variant")
    assert settings.policy.on_missing_evidence == ("abstain", "partial")
    assert settings.redact.patterns == (r"ID-\d{2,4}", "x")
    assert settings.cache.dir == Path.home() / "verdicts"


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("generator.modle=x", "command line: generator.modle: unknown key. Did you mean 'model'"),
        ("model=x", "Did you mean generator.model or judge.model"),
        ("gates=stirct", "Did you mean 'strict'"),
        ("generator=openai/m", "generator.model=NAME"),
        ("prompt=stirct", "Did you mean 'strict'"),
        ("experiment=promts", "Did you mean 'prompts'"),
        ("sampling.repeats=0", "sampling.repeats: .* greater than or equal to 1"),
        ("strict", "key=value"),
        ("prompt=basic,strict", "only `harness sweep`"),
    ],
)
def test_a_mistake_names_the_likely_fix(override, message):
    with pytest.raises(InputError, match=message):
        compose([override])


def test_the_users_files_extend_ours_and_win(write):
    write("conf/gates/strict.yaml", "tolerance: {citations: 0.2}")
    write("conf/prompt/strict.txt", "Mine ${ {context} {query}\n")
    write(
        "conf/config.yaml",
        "defaults: [gates: strict]\nprompt: strict\ngenerator: {model: 1.10, temperature: 1, seed: 1}",
    )
    write(
        "conf/experiment/mine.yaml",
        "defaults:\n- override /variants: quick\n- _self_\ngenerator: {temperature: 2, seed: 2}",
    )
    settings = compose(["generator.seed=3", "experiment=mine"])
    assert (settings.gates.tolerance.citations, settings.gates.tolerance.relevance) == (0.2, 0)
    assert settings.prompt.user == "Mine ${ {context} {query}"
    assert (settings.generator.model, settings.generator.temperature, settings.generator.seed) == ("1.10", 2, 3)
    assert settings.variants.kinds == ("gold", "distractor")
    assert compose(["prompt=case", "gates=standard"]).model_dump(include={"prompt", "gates"}) == Settings().model_dump(
        include={"prompt", "gates"}
    )


def test_settings_for_one_judge_do_not_reach_another(write):
    write("conf/config.yaml", "judge: {kind: llm, model: openai/m}")
    assert compose(["judge=llm"]).judge.model == "openai/m"
    assert compose(["judge=local"]).judge.model != "openai/m"


def test_a_fault_in_a_file_names_that_file(write):
    write("p.txt", "Answer {query}")
    with pytest.raises(InputError, match=r"p.txt: prompt: has no {context}"):
        compose(["prompt=p.txt"])
    write("conf/gates/bad.yaml", "a: [")
    with pytest.raises(InputError, match=r"bad.yaml, line \d: not valid YAML"):
        compose(["gates=bad"])
    write("conf/config.yaml", "sampling: {repeat: 2}")
    with pytest.raises(InputError, match=r"config.yaml: sampling.repeat: .*'repeats'"):
        compose(["sampling.seed=1"])


def test_a_sweep_is_a_product_with_short_names(write):
    write("prompts/terse.txt", "{context} {query}")
    arms = compose_arms(["generator.model=local/org/small,openai/large", "prompt=case,prompts/terse.txt"])
    assert [arm.name for arm in arms] == ["small + case", "small + terse", "large + case", "large + terse"]
    assert (arms[2].settings.generator.model, arms[2].settings.prompt) == ("openai/large", None)
    assert [arm.name for arm in compose_arms(["generator.model=a/m,b/m"])] == ["a/m", "b/m"]
    assert [arm.name for arm in compose_arms(["generator.seed=range(2)"])] == ["seed=0", "seed=1"]


@pytest.mark.parametrize(
    "text", ["sweep: {prompt: [basic, p.txt]}", "hydra: {sweeper: {params: {prompt: 'basic,p.txt'}}}"]
)
def test_an_experiment_file_sweeps_until_overridden(write, text):
    write("trial/e.yaml", text)
    write("trial/p.txt", "{context} {query}")
    assert [arm.name for arm in compose_arms(["experiment=trial/e.yaml"])] == ["basic", "p"]
    assert len(compose_arms(["experiment=trial/e.yaml", "prompt=strict"])) == 1


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("judge=local,llm", "cannot be swept"),
        ("variants.kinds=[gold],[removal]", "cannot be swept"),
        ("sampling.repeats=1,2", "cannot be swept"),
        ("prompt=basic,basic", "one value twice"),
        ("generator.seed=range(1000000000)", "limit of 256 arms"),
    ],
)
def test_sweeps_that_cannot_be_compared_are_refused(override, message):
    with pytest.raises(InputError, match=message):
        compose_arms([override])


def test_secrets_reach_neither_the_dump_nor_names_nor_errors():
    urls = "generator.api_base=http://me:hunter2@one.test/v1,http://two.test/v1?key=hunter2"
    arms = compose_arms(
        [urls, "judge.headers.X-Auth=hunter2", "judge.api_key_env=MY_KEY", "generator.api_key_env=hunter2"]
    )
    stored = json.dumps([[arm.name, dump(arm.settings)] for arm in arms])
    assert "hunter2" not in stored and "one.test/v1" in stored and "MY_KEY" in stored
    with pytest.raises(InputError, match="api_key_env") as caught:
        compose(["generator.api_key=hunter2"])
    assert "hunter2" not in str(caught.value)


def test_a_group_file_can_build_on_ours(write, monkeypatch):
    write("elsewhere/judge/team.yaml", "defaults: [llm, _self_]\nmodel: ${oc.env:HOME}")
    monkeypatch.setenv("HARNESS_CONF", "elsewhere")
    judge = compose(["judge=team"]).judge
    assert (judge.kind, judge.model) == ("llm", "${oc.env:HOME}")


def test_context_in_the_system_message_is_packed_once(write):
    write("p.yaml", "system: 'Facts: {context}'")
    assert compose(["prompt=p.yaml"]).prompt.user == "{query}"


def test_a_calling_hydra_application_keeps_its_state(tmp_path):
    from hydra import compose as theirs
    from hydra import initialize_config_dir

    (tmp_path / "app.yaml").write_text("size: 3")
    with initialize_config_dir(str(tmp_path), version_base=None):
        assert compose(["gates=strict"]).gates.known_faults == "fail"
        assert theirs("app").size == 3


@pytest.mark.parametrize("typed", [r'["\bFIN-\d+", x]', r"['\bFIN-\d+',x]", json.dumps([r"\bFIN-\d+", "x"])])
def test_a_pattern_keeps_its_backslashes_in_any_quotes(typed):
    assert compose([f"redact.patterns={typed}"]).redact.patterns == (r"\bFIN-\d+", "x")


@pytest.mark.parametrize("pattern", [r"\bFIN\b", r"FIN-\d+"])
def test_a_pattern_that_yaml_would_change_is_refused(write, pattern):
    write("e.yaml", f'redact: {{patterns: ["{pattern}"]}}')
    with pytest.raises(InputError, match="single quotes"):
        compose(["experiment=e.yaml"])


@hypothesis.settings(max_examples=60, derandomize=True, deadline=None)
@hypothesis.given(st.lists(st.text(st.sampled_from("aé1. ,:=$?{}[]()'\"\\\n#~_x"), max_size=8), max_size=3))
def test_any_texts_arrive_in_a_json_list(texts):
    assert parse_override(f"generator.stop={json.dumps(texts)}") == ("generator.stop", [texts])


@pytest.mark.parametrize(
    ("override", "values"),
    [
        ("generator.stop=[Question:, it's (so), 1.10,]", [["Question:", "it's (so)", "1.10"]]),
        ('generator.headers={"X-Team":"a, b", région: http://x/y}', [{"X-Team": "a, b", "région": "http://x/y"}]),
        ("generator.model=choice(é, 'null')", ["é", "null"]),
        ("generator.seed=sort(3,1,2)", [1, 2, 3]),
        ("generator.model=", [""]),
        ("++generator.seed=1", [1]),
        ("~generator.seed", [None]),
    ],
)
def test_hydras_forms_take_any_text(override, values):
    assert parse_override(override)[1] == values


@pytest.mark.parametrize("text", ["[a,b", "[[A-Z]{2}]", "[" * 5000, "a,,b", "range(a)", "interval(0,1)", "glob(*)"])
def test_a_value_that_cannot_be_read_names_its_setting(text):
    with pytest.raises(InputError, match=r"^generator\.stop: "):
        compose_arms([f"generator.stop={text}"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("model", ["1.10", "007", "no", "modèle", "${price", "???"])
def test_text_in_a_group_file_stays_text(tmp_path, model, encoding):
    (tmp_path / "conf/generator").mkdir(parents=True)
    (tmp_path / "conf/generator/local.yaml").write_text(f"model: {model}\r\n", encoding=encoding)
    assert compose(["generator=local"]).generator.model == model


def test_an_option_builds_on_the_users_version_of_ours(write):
    write("conf/judge/llm.yaml", "model: openai/m")
    write("conf/judge/votes.yaml", "# @package _global_\ndefaults: [/judge/llm]\njudge: {repeats: 3}")
    judge = compose(["judge=votes"]).judge
    assert (judge.kind, judge.model, judge.repeats) == ("llm", "openai/m", 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [("defaults: [lm]", "judge/lm"), ("defaults: llm", "team.yaml: write `defaults`"), ("defaults: [team]", "itself")],
)
def test_a_bad_defaults_list_is_named(write, text, message):
    write("conf/judge/team.yaml", text)
    with pytest.raises(InputError, match=message):
        compose(["judge=team"])


def test_an_experiment_builds_on_another(write):
    write("conf/experiment/base.yaml", "defaults: [judge: llm, gates: strict]\nsampling: {repeats: 3, seed: 1}")
    write("mine.yaml", "defaults: [base, prompts, judge: local]\nsampling.seed: 2")
    arms = compose_arms(["experiment=mine.yaml"])
    settings = arms[0].settings
    assert [arm.name for arm in arms] == ["case", "strict", "cited"]
    assert (settings.judge.kind, settings.gates.known_faults) == ("local", "fail")
    assert (settings.sampling.repeats, settings.sampling.seed) == (3, 2)


def test_a_fault_in_an_included_file_names_that_file(write):
    write("conf/judge/base.yaml", "repeats: 0")
    write("conf/judge/team.yaml", "defaults: [base]")
    with pytest.raises(InputError, match=r"base.yaml: judge.repeats: "):
        compose(["judge=team"])


def test_a_later_option_wins_over_an_earlier_value(write):
    write("conf/config.yaml", "generator: {model: openai/m, temperature: 1}")
    generator = compose(["generator=local"]).generator
    assert generator.model.startswith("local/") and generator.temperature == 1


def test_a_sweep_goes_with_the_option_that_it_was_for(write):
    write("conf/config.yaml", "defaults: [generator: local]\nsweep: {generator.seed: [1, 2]}")
    assert len(compose_arms()) == 2
    assert compose(["generator=case"]) == Settings()


def test_a_default_option_is_read_only_while_it_is_chosen(write):
    write("conf/gates/standard.yaml", "tolerance: {uncited: 0.3}")
    assert compose().gates.tolerance.uncited == 0.3
    assert compose(["gates=strict"]).gates.tolerance.uncited is None


@pytest.mark.parametrize("text", ["~/ {context} {query}", "# @package x\n{context} ${price} ??? {query}"])
def test_a_prompt_file_stays_text(write, text):
    write("é (1).txt", text)
    assert compose(["prompt=é (1).txt"]).prompt.user == text


def test_threads_get_their_own_settings():
    names = ["local", "llm"] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda name: compose([f"judge={name}"]).judge.kind, names)) == names


def test_a_judge_is_chosen_only_by_the_user(write):
    assert not compose().judge.chosen and not compose(["judge.repeats=3"]).judge.chosen
    assert compose(["judge=local"]).judge.chosen
    write("conf/config.yaml", "defaults: [judge: local]")
    assert compose().judge.chosen


def test_hydra_is_imported_only_to_compose():
    code = "import sys, harness.api, harness.cli.main; print({'hydra', 'pandas', 'torch'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=PACKAGED.parent)
    assert done.stdout.strip() == "set()"
