import importlib.util

import pytest

from harness.config.models import BudgetSettings, GeneratorSettings
from harness.models.hub import Models
from harness.models.secrets import address_digest
from harness.records.call import ModelSpec
from harness.records.errors import InputError


def generator(spec=None, **settings):
    return Models(BudgetSettings()).generator(GeneratorSettings(**settings), spec)


def test_settings_win_over_the_case_field_by_field():
    case = ModelSpec(name="openai/a", temperature=0.7, max_tokens=9)
    assert generator(case).spec == case
    assert generator(case, model="openai/b", temperature=0).spec == ModelSpec(
        name="openai/b", temperature=0, max_tokens=9
    )
    with pytest.raises(InputError, match=r"generator\.model="):
        generator()


@pytest.mark.parametrize(
    "name",
    [
        "huggingface/http://127.0.0.1:1/x",
        "openai/../x",
        "local//tmp/x",
        "local/./x",
        "local/~/x",
        "local/a/b/c",
        "vllm/x",
    ],
)
def test_only_config_may_name_an_address_a_folder_or_code(name):
    with pytest.raises(InputError, match="If you trust it"):
        generator(ModelSpec(name=name))
    assert generator(ModelSpec(name=name), model="openai/a").spec.name == "openai/a"


@pytest.mark.parametrize(
    "name", ["gpt-4o", "ollama/llama3:8b", "openrouter/meta/llama-3", "vertex_ai/claude@2024", "local/Org/Small-1.7B"]
)
def test_a_case_may_name_an_ordinary_model(name):
    assert generator(ModelSpec(name=name)).spec.name == name


def test_a_case_cannot_choose_who_gets_a_named_key():
    with pytest.raises(InputError, match="who gets your key"):
        generator(ModelSpec(name="groq/x"), api_key_env="COMPANY_KEY")


def test_the_missing_extra_gives_its_install_command(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r'pip install "\.\[local\]".*pip install torch transformers'):
        generator(model="local/a/b")


def test_an_address_is_told_apart_by_its_query_but_not_by_its_key():
    first, rekeyed, other = (
        address_digest(GeneratorSettings(url=f"http://127.0.0.1/ask?{query}"))
        for query in ("v=1&key=a", "v=1&key=b", "v=2&key=a")
    )
    assert first == rekeyed != other
