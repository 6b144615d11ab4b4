"""Reads a reply such as "B" with the options that the question lists."""

import re
from functools import lru_cache

from harness.text.words import content_words

_OPTION = re.compile(r"(?:^|(?<=\s))\(?([A-Ha-h])[.):] ")
_CHOICE = re.compile(r"(?:(?i:option|choice) )?\(?([A-Ha-h])(?:[.):,]+| is correct\.?| [-–—(]|$) ?(.*)")


@lru_cache(maxsize=1024)
def options(query: str) -> tuple[str, dict[str, str]]:
    """The question without its options, and those by their letters."""
    marks: list[re.Match[str]] = []
    for mark in _OPTION.finditer(query):
        if mark[1].lower() == chr(ord("a") + len(marks)):
            marks.append(mark)
    if len(marks) < 2:
        return query, {}
    ends = [*(mark.start() for mark in marks[1:]), len(query)]
    texts = (query[mark.end() : end].strip().partition("\n")[0] for mark, end in zip(marks, ends, strict=True))
    listed = [re.sub(r",? or$|[,;?.]$", "", text) for text in texts]
    return query[: marks[0].start()].strip(), dict(zip("abcdefgh", listed, strict=False))


def chosen(reply: str, query: str) -> str:
    """The reply with the option's words in place of its letter."""
    choice = _CHOICE.fullmatch(reply)
    if not choice or not (option := options(query)[1].get(choice[1].lower())):
        return reply
    return f"{option}: {choice[2]}" if content_words(choice[2]) - content_words(option) else f"{option}."
