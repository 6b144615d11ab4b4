"""Reads users' files, and YAML in which text stays text: `no`, `1.10` and `2026-09-01` are kept as typed."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from charset_normalizer import from_bytes

from harness.records.errors import InputError

MAX_BYTES = 1 << 30
MAX_DEPTH = 100
MAX_ALIASED = 5_000_000
"""Values that YAML aliases may add to one file, with 100 characters of text counted as a value."""

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_GARBLED = 0.75
"""Above the detector's default, which refuses ordinary French and text with many symbols."""
_WORDS = {"": None, "~": None, "null": None, "Null": None, "NULL": None, "true": True, "false": False}
_NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,20})?")


def check_size(size: int, place: object) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{place}: larger than the limit of {MAX_BYTES >> 20} MB. Split it into several files.")


def read_text(path: Path, encoding: str | None = None) -> str:
    """The file's text, with every line end as a newline."""
    try:
        check_size(path.stat().st_size, path)
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    try:
        text = data.decode(encoding) if encoding else _decoded(data, path)
    except LookupError:
        raise InputError(f"--encoding {encoding}: unknown. Names look like cp1251, shift_jis or mac_roman.") from None
    except UnicodeError as error:
        raise InputError(f"{path}: not {encoding} text ({error}).") from error
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removeprefix("\ufeff")


def _decoded(data: bytes, path: Path) -> str:
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=_GARBLED, preemptive_behaviour=False)
    # Bytes that are valid UTF-8 are that, however odd the text looks to the detector.
    reading = min(readings, key=lambda each: each.encoding == "cp1252", default=None)
    if reading is None:
        raise InputError(f"{path}: not text in Unicode or Windows-1252. Save it as UTF-8, or add --encoding NAME.")
    if reading.encoding == "cp1252" and not data.isascii():
        logging.getLogger("harness").warning("%s: read as Windows-1252. If it is not, add --encoding NAME.", path)
    return str(reading)


def scalar(text: str) -> Any:
    """What unquoted text means. It is a number only if that loses nothing; validation converts the rest."""
    if found := _NUMBER.fullmatch(text):
        number = float(text) if found[1] else int(text)
        return number if str(number) == text else text
    return _WORDS.get(text, text)


class YamlMapping(dict[str, Any]):
    """A YAML mapping that knows its line."""

    line = 0


def parse_yaml(text: str, place: object) -> list[Any]:
    """Every document in `text`. Tags are ignored, so nothing is ever constructed but plain data."""
    events = yaml.parse(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    builder = _Builder(events, place)
    try:
        return [builder.value(event, 0) for event in events if isinstance(event, yaml.NodeEvent)]
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        advice = "Indent with spaces, and quote any text that holds ': ' or starts with a bracket"
        if "escape" in str(error.problem) or "hexd" in str(error.problem):
            advice = "Put text that holds a backslash in single quotes"
        raise InputError(f"{place}{line}: not valid YAML ({error.problem}). {advice}.") from error
    except yaml.YAMLError as error:
        raise InputError(f"{place}: not valid YAML ({str(error).splitlines()[0]}).") from error


def read_mapping(file: Path) -> dict[str, Any]:
    """What a config file holds."""
    content = next(iter(parse_yaml(read_text(file), file)), None) or {}
    if not isinstance(content, dict):
        raise InputError(f"{file}: a config file must be a mapping of settings to values.")
    return content


class _Builder:
    """Builds values from parser events, because PyYAML's own composer has no limit on depth or aliases."""

    def __init__(self, events: Iterator[Any], place: object) -> None:
        self._events = events
        self._place = place
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._size = 0
        self._aliased = 0

    def value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if depth > MAX_DEPTH:
            raise self._error(event, f"nested deeper than the limit of {MAX_DEPTH} levels")
        before = self._size
        self._size += 1
        if isinstance(event, yaml.ScalarEvent):
            self._size += len(event.value) // 100
            value = scalar(event.value) if event.implicit[0] else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(item, depth + 1) for item in self._children()]
        else:
            value = self._mapping(event, depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._size - before)
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, start: Any, depth: int) -> YamlMapping:
        block = YamlMapping()
        block.line = start.start_mark.line + 1
        for event in self._children():
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error(event, "a key must be text. Quote any text that starts with a brace")
            if event.value in block:
                raise self._error(event, f"the key {event.value!r} appears twice. Keep one")
            block[event.value] = self.value(next(self._events), depth)
        merged = block.pop("<<", [])
        for base in merged if isinstance(merged, list) else [merged]:
            if not isinstance(base, dict):
                raise self._error(start, "<< must name a mapping")
            block.update({key: value for key, value in base.items() if key not in block})
        return block

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise self._error(event, f"no anchor &{event.anchor} is complete here. Quote any text that starts with *")
        value, size = self._anchors[event.anchor]
        self._size += size
        self._aliased += size
        if self._aliased > MAX_ALIASED:
            raise self._error(event, f"aliases expand past the limit of {MAX_ALIASED:,} values")
        return value

    def _error(self, event: Any, problem: str) -> InputError:
        return InputError(f"{self._place}, line {event.start_mark.line + 1}: {problem}.")
