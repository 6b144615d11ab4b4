"""A claim before its verdict."""

from dataclasses import dataclass

from harness.records.base import Span


@dataclass(frozen=True)
class Draft:
    """`span` is where the answer says it."""

    text: str
    span: Span
    sentence: Span
