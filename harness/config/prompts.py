"""Reads a prompt's file, and checks that a prompt would show the model its passages and question."""

import re
from pathlib import Path
from typing import Any

from harness.config.text import parse_yaml, read_text
from harness.records.errors import InputError
from harness.records.prompt import Prompt


def read_prompt(file: Path) -> dict[str, Any]:
    """The fields in a YAML file. Any other file is the user message."""
    text = read_text(file).removesuffix("\n")
    prompt = next(iter(parse_yaml(text, file)), None) if file.suffix in (".yaml", ".yml", ".json") else text
    if isinstance(prompt, list):
        raise InputError(f"{file}: a prompt must be a mapping of `system`, `user`, `passage` and `separator`.")
    return prompt if isinstance(prompt, dict) else {"user": prompt or ""}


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
