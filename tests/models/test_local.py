"""Runs tiny models with random weights, so nothing is downloaded."""

import asyncio
import json
import string

import pytest

from harness.config.models import BudgetSettings, GeneratorSettings
from harness.models import weights
from harness.models.hub import Models
from harness.records.call import ModelSpec, Request
from harness.records.errors import InputError
from harness.records.prompt import Message

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

PROMPTS = ["the same start and one end", "the same start and a much longer other end", "short", "the same start"]


def save(folder, kind, **options):
    from tokenizers import Tokenizer, decoders, models

    letters = Tokenizer(models.BPE({letter: n for n, letter in enumerate(["</s>", *string.ascii_lowercase, " "])}, []))
    letters.decoder = decoders.Fuse()
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=letters, eos_token="</s>")
    tokenizer.chat_template = "{% for message in messages %}{{ message.content }}{% endfor %}"
    tokenizer.save_pretrained(folder)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 2, "max_position_embeddings": 128}
    heads = {"num_attention_heads": 2, "num_key_value_heads": 1, "initializer_range": 0.3}
    config = transformers.AutoConfig.for_model(kind, vocab_size=28, eos_token_id=0, **sizes, **heads, **options)
    torch.manual_seed(0)
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    return folder


@pytest.fixture(autouse=True)
def exact_arithmetic(monkeypatch):
    monkeypatch.setattr(weights, "placement", lambda: (torch.device("cpu"), torch.float32))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save(tmp_path_factory.mktemp("llama"), "llama")


async def answers(folder, prompts, repeats=(0,), **decoding):
    spec = ModelSpec(name="replaced", **{"max_tokens": 20, **decoding})
    generator = Models(BudgetSettings()).generator(GeneratorSettings(model=f"local/{folder}"), spec)
    requests = [Request(messages=[Message(role="user", content=prompt)]) for prompt in prompts]
    return await asyncio.gather(*(generator.generate(request, repeats) for request in requests))


@pytest.mark.parametrize(("kind", "options"), [("llama", {}), ("mistral", {"sliding_window": 8})])
async def test_a_batch_gives_what_transformers_gives_for_each_prompt_alone(tmp_path, kind, options):
    tokenizer, model = weights.load(save(tmp_path, kind, **options), "AutoModelForCausalLM")
    for prompt, (reply,) in zip(PROMPTS, await answers(tmp_path, PROMPTS), strict=True):
        inputs = tokenizer(prompt, return_tensors="pt")["input_ids"]
        made = model.generate(inputs, max_new_tokens=20, do_sample=False)[0, inputs.shape[1] :]
        assert reply.text.strip() == tokenizer.decode(made, skip_special_tokens=True).strip()
        assert (reply.status, reply.usage.completion_tokens) == ("ok" if made[-1] == 0 else "cut_off", len(made))


async def test_samples_differ_by_repeat_but_not_by_their_batch_mates(folder):
    sampling = {"temperature": 1.0, "top_p": 0.95, "top_k": 20, "frequency_penalty": 0.1}
    together = (await answers(folder, PROMPTS, range(4), **sampling))[0]
    ((alone,),) = await answers(folder, PROMPTS[:1], [2], **sampling)
    assert len({reply.text for reply in together}) == 4
    assert alone.text == together[2].text


async def test_greedy_repeats_are_one_answer_and_a_stop_ends_it(folder):
    ((first, second),) = await answers(folder, PROMPTS[:1], [0, 1])
    ((stopped,),) = await answers(folder, PROMPTS[:1], stop=[first.text[-2:]])
    assert first.key == second.key
    assert (stopped.status, stopped.text) == ("ok", first.text.partition(first.text[-2:])[0].strip())


async def test_a_prompt_past_the_window_is_not_cut(folder):
    (long,), (short,) = await answers(folder, ["a" * 200, "a"])
    assert long.status == "too_long" != short.status


def test_a_config_cannot_name_a_kernel_to_download(tmp_path):
    config = save(tmp_path, "llama") / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"attn_implementation": "not_a_built_in"}))
    assert weights.load(tmp_path, "AutoModelForCausalLM")[1].config._attn_implementation == "sdpa"


def test_other_weight_formats_are_refused(tmp_path):
    (save(tmp_path, "llama") / "model.safetensors").rename(tmp_path / "pytorch_model.bin")
    with pytest.raises(InputError, match="safetensors"):
        weights.locate(str(tmp_path))


def test_a_downloaded_model_needs_no_network(folder, monkeypatch):
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_, **__: str(folder / "config.json"))
    monkeypatch.setattr("huggingface_hub.snapshot_download", lambda *_, **__: pytest.fail("It used the network."))
    assert weights.locate("some/model") == folder
