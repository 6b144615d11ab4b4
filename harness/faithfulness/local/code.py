"""Checks code against the sources by its commands, flags and names. An entailment model cannot read code."""

import builtins
import re
import sys
from collections.abc import Iterator, Sequence

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Name, Punctuation
from pygments.util import ClassNotFound

from harness.records.ledger import Claim, Evidence
from harness.records.passage import Passage

_SHELLS = ("bash", "sh", "shell", "zsh", "console", "terminal", "powershell", "cmd")
_SETTINGS = ("toml", "ini", "env", "dotenv", "properties", "inline")
_PROGRAM_TEXT = re.compile(r"\w\(| = |^\s*(?:import |from |[{\[]|[\w.-]+(?::|=\S*$))", re.M)
_EVERYDAY = "cd ls cat echo mkdir cp mv rm export source chmod grep curl wget jq pip pip3 npm brew apt python python3"
_STANDARD = {*dir(builtins), *dir(str), *dir(list), *dir(dict), "read", "write", "close", "json", "text", "status_code"}
_STANDARD |= {"then", "catch", "require", "length", "main", "true", "false", "null", "raise_for_status"}
_LIBRARIES = {*sys.stdlib_module_names, "console", "JSON", "Math", "System", "fmt", "process"}
_PLACEHOLDER = re.compile(r"""[<{$\["']|[A-Z][A-Z_-]+\b|(?:my|your|example|foo)""")
_UNCHECKED = re.compile(r"""(?:^| )#.*|"[^"]*"|'[^']*'""")
_FLAG = re.compile(r"(?<![\w-])--[a-zA-Z][\w-]*|(?<= )-[a-zA-Z]+\b")
_REQUEST = re.compile(
    r"""(?:\b(GET|POST|PUT|PATCH|DELETE) (?:https?://[^/\s]+)?|https?://api\.(?!example)[^/\s]+)(/[^\s"']*)"""
)
_CHOICE = re.compile(
    r"""([\w-]+)["']? ?[:=] ?\[?["']?(?!my|your|example|true|false|null)([a-z][a-z-]+)\b(?![(.\[_/:])"""
)
_VARIABLE = re.compile(r"\b(?!YOUR_|MY_)[A-Z]+(?:_[A-Z\d]+)+(?==|[\"'][\])])")


def block_verdict(block: str, passages: Sequence[Passage], asked: str) -> Claim | None:
    """The verdict on a fenced block, or None if it is all boilerplate. What the user `asked` needs no source."""
    fence, _, code = block.removesuffix("```").partition("\n")
    return _verdict(block, _names(code, fence.strip("`").lower(), _Sources(passages, asked)), passages)


def inline_fault(text: str, passages: Sequence[Passage], asked: str) -> Claim | None:
    """The verdict on a sentence whose code, or a flag in whose prose, the sources lack."""
    pieces = re.findall(r"`([^`]+)`", text) + re.findall(r"(?<![\w`-])--[a-z][\w-]+", text)
    sources = _Sources(passages if pieces else (), asked)
    found = _verdict(text, {k: v for code in pieces for k, v in _names(code, "inline", sources).items()}, passages)
    return found if found and found.verdict != "supported" else None


class _Sources:
    def __init__(self, passages: Sequence[Passage], asked: str) -> None:
        self.asked = asked
        self.text = " ".join(word for passage in passages for word in f"{passage.title or ''} {passage.text}".split())

    def call(self, name: str) -> bool:
        """A method with a plain word for a name must be set as code, or be called one."""
        as_code = rf"[.`]{name}\b|\b{name}(?:\(|`| method| function)" if name.isalpha() and name.islower() else ""
        return self.have(name) and bool(re.search(as_code, f"{self.text} {self.asked}"))

    def have(self, name: str) -> bool:
        return bool(_whole(name).search(f"{self.text} {self.asked}"))


def _whole(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])", re.I if len(name) > 2 else 0)


def _verdict(text: str, names: dict[str, bool], passages: Sequence[Passage]) -> Claim | None:
    if lacking := [f"`{name}`" for name, known in names.items() if not known]:
        return Claim(text=text, verdict="not_found", reason=f"No passage has {', '.join(lacking[:6])}.")
    places = {p.id: [found.span() for name in names if (found := _whole(name).search(p.text))] for p in passages}
    most = max(map(len, places.values()), default=0)
    evidence = [Evidence(passage=name, span=spans[0]) for name, spans in places.items() if len(spans) == most > 0]
    reason = "The passages have its commands and names."
    return Claim(text=text, verdict="supported", reason=reason, evidence=tuple(evidence)) if evidence else None


def _names(code: str, language: str, sources: _Sources) -> dict[str, bool]:
    """What the code relies on, and whether the sources have each."""
    unmarked = language in ("", "inline", "text") and not _PROGRAM_TEXT.search(code)
    found = {name: sources.have(name) for name in _VARIABLE.findall(code)}
    for method, path in _REQUEST.findall(code):
        steps = [step for step in re.findall(r"/([a-z][a-z_-]+)(?=[/?]|$)", path) if not _PLACEHOLDER.match(step)]
        found |= {method: sources.have(method)} if method else {}
        found |= {f"/{step}": f"/{step}" in sources.text + sources.asked for step in steps}
    if language == "http" or _REQUEST.match(code):
        return found
    if language in _SHELLS or (unmarked and re.search(r"^\s*-| \S", code.strip())):
        return found | dict(_commands(code, sources))
    if unmarked and language == "inline":
        placeholder = _PLACEHOLDER.match(code) and "_" not in code
        return {} if placeholder else {code: code.lower() in sources.text.lower() or sources.have(code)}
    if language in (*_SETTINGS, "yaml", "yml"):  # A setting that the sources set to a word takes only words of theirs.
        fixed = dict(_CHOICE.findall(sources.text))
        found |= {word: sources.have(word) for key, word in _CHOICE.findall(code) if key in fixed}
    used = _identifiers(code, language)
    return found | {name: sources.call(name) if called else sources.have(name) for name, called in used}


def _commands(code: str, sources: _Sources) -> Iterator[tuple[str, bool]]:
    code = code.replace("\\\n", " ")
    # Where lines have a prompt, the others are output.
    lines = (_UNCHECKED.sub(" ''", line) for line in re.findall(r"^\s*\$ (.*)", code, re.M) or code.splitlines())
    for command in (part for line in lines for part in re.split(r"&&|\||;", line)):
        opening = re.match(r"\s*(?:sudo |\./|\w+=\S* )*((?:[a-z][\w-]*(?: +|$)){0,4})", command)
        words = opening[1].split() if opening else []
        if words and words[0] in _EVERYDAY.split() and not sources.have(" ".join(words[:2])):
            continue
        yield from ((flag, sources.have(flag) or flag == "--help") for flag in _FLAG.findall(f" {command}"))
        known = max(count for count in range(len(words) + 1) if not count or sources.have(" ".join(words[:count])))
        stem = " ".join(words[:known])
        if known and (known == len(words) or _is_argument(words[known], stem, sources)):
            yield stem, True
        elif words:
            yield " ".join(words[: known + 1]), False


def _is_argument(word: str, command: str, sources: _Sources) -> bool:
    """Whether the word after a known command is the user's own, or one that the sources set as code elsewhere."""
    slots = (_PLACEHOLDER.match(sources.text, found.end() + 1) for found in _whole(command).finditer(sources.text))
    asked = " " in command and _whole(word).search(sources.asked)
    return any(slots) or bool(asked or _PLACEHOLDER.match(word)) or f"`{word}`" in sources.text


def _identifiers(code: str, language: str) -> Iterator[tuple[str, bool]]:
    """Calls, attributes, keyword arguments and the keys of settings. Not what the code imports or defines itself."""
    try:
        lexer = get_lexer_by_name(language or ("python" if "(" in code else "yaml" if ":" in code else "ini"))
    except ClassNotFound:
        lexer = get_lexer_by_name("python")
    code = re.sub(r"(?m)^\s*(?:import|from \S+ import|using|package) .*", "", code)
    tokens = [(kind, text.strip()) for kind, text in lexer.get_tokens(code) if text.strip() and kind not in Comment]
    own = set(re.findall(r"\b(?:def|function|class|const|let|var|(?i:as)) (\w+)", code))
    calls: list[str] = []
    root = owner = ""
    texts = ["", *(text for _, text in tokens), ""]
    for before, (kind, text), after in zip(texts, tokens, texts[2:], strict=False):
        root = root if "." in (before, text) else text
        if kind in Punctuation:
            calls = [*calls, *[owner] * text.count("(")][: len(calls) + text.count("(") - text.count(")")]
        owner = root
        standard = (
            text in _STANDARD
            or text in own
            or root in _LIBRARIES
            or (calls and calls[-1] in {*_LIBRARIES, "open", "sorted"})
        )
        sets = after in ("=", ":") and (calls or language in _SETTINGS)
        key = kind in Name.Tag or kind in Name.Attribute or language == "sql"
        used = key or sets or before == "." or after.startswith("(")
        if kind in Name and kind not in Name.Builtin and used and not standard and len(text) > 1:
            yield text.strip("\"'@"), after.startswith("(")
