"""Loads local models: safetensors only, no remote code, and no network once they are downloaded."""

import asyncio
import json
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from harness.config.distribution import require_extra
from harness.records.errors import InputError, RunStopped

Result = TypeVar("Result")

# By default torch's idle threads spin for milliseconds, which is ruinous once anything else wants a core.
os.environ.setdefault("GOMP_SPINCOUNT", "5000")

_FILES = ["*.safetensors", "*.json", "*.model", "*.txt", "*.jinja", "*.tiktoken"]
_NOT_FILES = ["*/*", "adapter_*", "consolidated*"]
# Torch already uses every core, so models take turns on one thread.
_THREAD = ThreadPoolExecutor(max_workers=1, thread_name_prefix="harness-torch")


async def off_loop(function: Callable[..., Result], *arguments: Any) -> Result:
    """Run `function` on the thread that all local models share."""
    return await asyncio.get_running_loop().run_in_executor(_THREAD, function, *arguments)


def require_local(user: str, otherwise: str = "") -> None:
    require_extra("local", user, otherwise)


def is_path(name: str) -> bool:
    """A folder is written as one, so that a hub name never means a folder that happens to exist."""
    return name.startswith((".", "~")) or os.path.isabs(name)


def locate(name: str, revision: str | None = None) -> Path:
    """The folder that holds a model, downloaded if need be. For a hub model, its name is the commit."""
    if is_path(name):
        if not _is_complete(folder := Path(name).expanduser().resolve()):
            raise InputError(f"{name} is not a folder with a config.json, a tokenizer and safetensors weights.")
        return folder

    from huggingface_hub import snapshot_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(name, "config.json", revision=revision)
        if isinstance(cached, str) and _is_complete(Path(cached).parent):
            return Path(cached).parent
        folder = Path(snapshot_download(name, revision=revision, allow_patterns=_FILES, ignore_patterns=_NOT_FILES))
    except Exception as error:
        raise RunStopped(
            f"Cannot download {name} from the Hugging Face hub. Check the name and the network; a gated model "
            f"needs HF_TOKEN. ({type(error).__name__}: {str(error).strip().partition(chr(10))[0]})"
        ) from error
    if not _is_complete(folder):
        raise InputError(f"{name} has no safetensors weights or no tokenizer. Other weight files can run code.")
    return folder


def _is_complete(folder: Path) -> bool:
    """False after a download that was cut short."""
    index = folder / "model.safetensors.index.json"
    shards = json.loads(index.read_bytes())["weight_map"].values() if index.exists() else ["model.safetensors"]
    has_vocabulary = any(any(folder.glob(name)) for name in ("tokenizer.json", "*.model", "vocab.*", "*.tiktoken"))
    needed = {"config.json", "tokenizer_config.json", *shards}
    return has_vocabulary and all((folder / name).exists() for name in needed)


def placement() -> tuple[Any, Any]:
    """The best device, and bfloat16 where the hardware computes in it."""
    import torch

    if torch.cuda.is_available():
        return torch.device("cuda"), torch.bfloat16 if torch.cuda.is_bf16_supported(False) else torch.float32
    if torch.backends.mps.is_available():
        return torch.device("mps"), torch.float32
    native = torch.cpu.get_capabilities().get("avx512_bf16") if hasattr(torch.cpu, "get_capabilities") else False
    return torch.device("cpu"), torch.bfloat16 if native else torch.float32


def load(folder: Path, auto_class: str, dtype: Any = None) -> tuple[Any, Any]:
    """The tokenizer and the model, such as `AutoModelForCausalLM`, on the best device."""
    import transformers

    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    device, fastest = placement()
    offline: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **offline)
        # A config.json can name an attention kernel on the hub, which would be downloaded and run.
        model = getattr(transformers, auto_class).from_pretrained(
            folder, use_safetensors=True, attn_implementation=None, dtype=dtype or fastest, **offline
        )
    except Exception as error:
        raise RunStopped(f"Cannot load the model in {folder}: {error}") from error
    return tokenizer, model.to(device).eval()
