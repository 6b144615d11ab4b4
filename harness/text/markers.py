"""Finds citation markers in an answer."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import NamedTuple

from harness.records.base import Span
from harness.text.words import blanked

_WORD = r"(?:source(?:[_ ]id)?|passage|document|doc|reference|ref|context|chunk|citation|cite|id|quelle|来源)s?\.?"
_AND = r"(?:,? and|,? &|[,;，、])"
_NUMBERS = rf"\d{{1,3}}(?:(?: ?{_AND} ?| ?[-–] ?)\d{{1,3}}){{0,30}}"
_FOUND = re.compile(
    # How any marker starts. Ruling out the other places first makes the search several times faster.
    r"(?=[`<%(（\[【［⁰¹²³⁴-⁹#\ue200]|[Pp]assage|[Ss]ource|[Dd]ocument)"
    r"(?:(?P<code>(?s:```.*?```)|`[^`\n]{1,200}`)"
    r"|(?:<sup>|%(?=\[\d+\]%)|(?P<open>\((?=\[[^\[\]\n]{1,200}\]\([^()\s]{1,2000}\)\))))?"
    r"[\[【［]{1,2}(?P<square>[^\[\]【】［］\n]{1,200})[\]】］]{1,2}(?P<link>\([^()\s]{1,2000}\))?(?(open)\))(?:</sup>|%)?"
    r"|[(（](?i:see |from |per )?(?P<round>[^()（）\n]{1,200})[)）]"
    r"|<(?P<tag>sup|cite|citation|source|ref)>(?P<tagged>[^<>\n]{1,200})</(?P=tag)>"
    r"|<(?:cite|citation|source|ref) \w+=\W?(?P<attribute>[^<>\"'\n]{1,200}?)\W?(?: ?/>|></\w+>)"
    r"|(?P<raised>[⁰¹²³⁴-⁹]{1,2})|##(?P<hashed>\d{1,3})\$\$|\ue200(?:file)?cite\ue202(?P<private>[^\ue201]{1,200})\ue201"
    # "source" and "document" are verbs too, so in lower case they need a preposition.
    r"|\b(?:[Pp]assage|Source|Document|(?:(?<=\bin )|(?<=\bfrom )|(?<=\bper )|(?<=ccording to ))(?:source|document))"
    rf"s? #?(?P<prose>(?<=s ){_NUMBERS}|\d{{1,3}}(?:(?:, \d{{1,3}}){{0,30}},? and \d{{1,3}}|[-–]\d{{1,3}})?)"
    r"(?![\w%]|[.,]\d))"
)
_SEPARATOR = re.compile(rf" ?{_AND} ?")
_PREFIX = re.compile(rf"(?i)^[\^#]?(?:{_WORD}[ :：#=]+|(?:{_WORD}|s)(?=\d+$))?|\^$")
_OPENS_AS_SOURCE = re.compile(rf"(?i)(?!id){_WORD}[ :：#]")
# OpenAI's file search numbers its results from 0: 【4:0†fares.pdf】, or turn0file0.
_SEARCH_RESULT = re.compile(r"(?:\d+:|turn\d+[a-z]+)(\d{1,3})(?:†([^†]+).*)?")
_POWER = re.compile(r"(?:\b10|(?<![\w$€£.,])\d|(?<![A-Za-z])(?:[A-Za-z]|[ckm]m|ft|mc)|\))$")
_RANGE = re.compile(r"([0-9]{1,3})(?: ?[-–] ?([0-9]{1,3}))?")
_ID = re.compile(rf"(?i)[a-z]+(?:[-_:#][a-z]+)*[-_:#][a-z]*\d[\w.#-]*|{_WORD}[-_][\w.#-]+")
_PLACE = r"(?:\d{1,4}(?:\.\d{1,3}){0,4}[a-z]?|(?-i:[IVX]{2,6}|[A-Z])\b)(?:\(\w{1,3}\))?"
_LOCATOR = re.compile(
    rf"(?i)[,: ] ?(?:at )?(?:(?:(?:pp|paras)[. ]|pages|sections|paragraphs|§§) ?{_PLACE}(?:(?: ?[-–] ?|,? and |, ?)"
    rf"{_PLACE})*|(?:(?:p|pg|sec|sect|para|ch)[. ]|page|section|paragraph|chapter|[§¶]) ?{_PLACE}(?: ?[-–] ?{_PLACE})?)"
    r"(?= ?(?:[,;]|$)| and )|#page=\d+"
)
_NAMED = re.compile(rf"(?i){_WORD}:")
_FILE = re.compile(r"(?i).+\.(?:pdf|docx?|pptx?|xlsx?|csv|md|txt|html?)")
_VARIABLE = re.compile(r"(?:(?<![\w'’])[a-z]|_[A-Za-z0-9]+|[a-z][A-Z][a-z]+)$")
_CODE_AFTER = re.compile(r" ?=|\.[a-z_]")
# After one of these words, a link is a part of its sentence.
_LINKED = re.compile(r"(?i)\b(?:the|a|our|your|see|read|visit|in|at|on|to|or|and) $")
_AT_STOP = re.compile(r"[.!]|[ \t]*$", re.M)
_LONGEST_RANGE = 50


class Marker(NamedTuple):
    """One cited label. Labels in one bracket share its span. A `prose` marker is part of its sentence."""

    label: str
    span: Span
    prose: bool = False


def markers(text: str, labels: Collection[str] = (), style: str | None = None) -> list[Marker]:
    """Every marker, in order. `labels` are known to be citable, and `style` is a pattern of the user's own."""
    result = []
    for own in re.finditer(style, text) if style else ():
        inside = next(filter(None, own.groups()), own[0]).strip()
        result += [Marker(label, own.span()) for label in _labels(inside, labels) or [inside] if label]
    text = blanked(text, [marker.span for marker in result])
    position, subscript_end = 0, -1
    while found := _FOUND.search(text, position):
        position = found.end()
        if found["square"] and (found.start() == subscript_end or _is_subscript(text, found)):
            subscript_end = found.end()
        elif cited := _cited(text, found, labels):
            result += (Marker(label, found.span(), bool(found["prose"])) for label in cited)
        elif found["round"]:  # An ordinary bracket may hold markers.
            position = found.start() + 1
    return sorted(result, key=lambda marker: marker.span)


def strip_markers(text: str, labels: Collection[str] = ()) -> str:
    """The text without its markers. Those in prose stay, since the sentence needs them."""
    kept, position = [], 0
    for start, end in dict.fromkeys(marker.span for marker in markers(text, labels) if not marker.prose):
        before = text[position:start]
        if not position or before.strip(" ,"):
            kept.append(before if text[end : end + 1].isalnum() else before.rstrip(" \t"))
        position = end
    return ("".join(kept) + text[position:]).strip() if position else text


def _cited(text: str, found: re.Match[str], known: Collection[str]) -> list[str]:
    if found["raised"] or found["tag"] == "sup":
        power = _POWER.search(text, max(0, found.start() - 4), found.start())
        return [] if power else _labels(unicodedata.normalize("NFKC", found["raised"] or found["tagged"]), known)
    if inside := found["round"]:
        # Words in round brackets are mostly prose, so a citation there needs a file, "source" or a known name.
        name = _LOCATOR.sub("", inside)
        closes = _AT_STOP.match(text, found.end()) or not name.isdigit()
        named = (
            _OPENS_AS_SOURCE.match(inside) or _FILE.fullmatch(name) or (name in known and (name != inside or closes))
        )
        return _labels(inside, known) if named else []
    inside = next(filter(None, found.group("square", "tagged", "attribute", "hashed", "private", "prose")), "").strip()
    if not inside or (found["link"] and _LINKED.search(text, max(0, found.start() - 8), found.start())):
        return []
    unlisted = found["open"] or (_FILE.fullmatch(inside) and not found["link"])
    return _labels(inside.replace("\ue202", ","), known) or ([inside] if unlisted else [])


def _is_subscript(text: str, found: re.Match[str]) -> bool:
    """Tells `a[1]` and `items[0]` from `weeks[1]`."""
    before = text[max(0, found.start() - 40) : found.start()]
    if not (before[-1:].isalnum() and before[-1].isascii()):
        return False
    return found["square"] == "0" or bool(_VARIABLE.search(before) or _CODE_AFTER.match(text, found.end()))


def _labels(inside: str, known: Collection[str]) -> list[str]:
    """What one bracket cites: nothing unless all of it reads as citations."""
    if inside in known:
        return [inside]
    cited = _LOCATOR.sub("", inside).strip()
    name = _PREFIX.sub("", cited)
    if cited in known or name in known:
        return [cited if cited in known else name]
    parts = [list(_read(part.strip(), known)) for part in _SEPARATOR.split(cited)]
    # A name that nobody listed is a source if two signs say so: "Source:", a file's ending, a locator.
    if not all(parts) and bool(_NAMED.match(inside)) + bool(_FILE.fullmatch(name)) + (cited != inside) >= 2:
        return [name for part in cited.split(";") if (name := _PREFIX.sub("", part.strip()))]
    labels = [label for part in parts for label in part]
    interval = len(labels) > 1 and "0" in labels and "0" not in known
    return list(dict.fromkeys(labels)) if all(parts) and not interval else []


def _read(part: str, known: Collection[str]) -> Iterator[str]:
    bare = _PREFIX.sub("", part.partition("†")[0])
    if (result := _SEARCH_RESULT.fullmatch(part)) and not part.replace(":", "").isdigit():
        name = result[2] or ""
        yield name if name in known or _FILE.fullmatch(name) else str(int(result[1]) + 1)
    elif part in known or bare in known:
        yield part if part in known else bare
    elif numbers := _RANGE.fullmatch(bare):
        first, last = int(numbers[1]), int(numbers[2] or numbers[1])
        if last - first <= _LONGEST_RANGE:
            yield from map(str, range(first, last + 1))
    elif _ID.fullmatch(bare):
        # "source_2" is the second passage, unless passages have ids of that form.
        numbered = re.fullmatch(rf"(?i)({_WORD}[-_:#])(\d+)", bare)
        positional = numbered and numbered[2] in known and not any(name.startswith(numbered[1]) for name in known)
        yield numbered[2] if numbered and positional else bare
