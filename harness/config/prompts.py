"""Prompts by name or by file. They are read here, not by Hydra, so that `${...}` in one stays text."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from harness.config.text import parse_yaml, read_text
from harness.config.validation import suggest
from harness.records.errors import InputError
from harness.records.prompt import Prompt

OWN = "case"
"""The choice that leaves each case its own prompt."""

_SUFFIXES = (".yaml", ".yml", ".txt", ".md")


def read_prompt(name: str, base: Path, folders: Sequence[Path]) -> Any:
    """The fields of a prompt in `folders` (the last wins), or of a file in `base` or the working folder."""
    if name == OWN:
        return None
    named = {p.stem: p for folder in folders for p in sorted(folder.glob("prompt/*")) if p.suffix in _SUFFIXES}
    path = named.get(name) or next((p for p in (base / name, Path(name)) if os.path.isfile(p)), None)
    if path is None:
        raise InputError(f"prompt: {name!r} is neither a file nor a known prompt. {suggest(name, [OWN, *named])}")
    text = read_text(path)
    if path.suffix in (".yaml", ".yml", ".json"):
        return next(iter(parse_yaml(text, path)), None) or {"user": ""}
    return completed(text.removesuffix("\n"))


def completed(prompt: Any) -> Any:
    """A prompt's fields. One that packs the context elsewhere must not get it again from the default `user`."""
    if isinstance(prompt, str):
        return {"user": prompt}
    if isinstance(prompt, dict) and "{context}" in f"{prompt.get('system')}{prompt.get('turns')}":
        return {"user": "{query}"} | prompt
    return prompt


def prompt_fault(prompt: Prompt, needs_query: bool = True) -> str | None:
    """Why the model would not be shown the passages or the question, if it would not."""
    whole = "\n".join(prompt.templates)
    if prompt.groups and len(prompt.groups) != whole.count("{context}"):
        return "prompt.groups: give one list of passage ids for each {context}."
    wanted = [("context", whole, "the passages"), ("text", prompt.passage, "each passage's text")]
    for name, template, what in wanted + [("query", whole, "the question")] * needs_query:
        if f"{{{name}}}" not in template:
            others = sorted(set(re.findall(r"\{ *\w+ *\}", template)) - {"{context}", "{query}", "{label}"})
            found = f" (in place of {' or '.join(others[:3])}?)" if others else ""
            field = "prompt.passage" if name == "text" else "prompt"
            return f"{field}: has no {{{name}}}. Put {{{name}}} where {what} should go{found}."
    return None
