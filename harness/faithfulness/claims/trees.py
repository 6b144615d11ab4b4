"""Reads JSON, YAML and Python literals as trees that keep their offsets."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field

import yaml

from harness.records.base import Span

_CUT_STRING = re.compile(r'(?<=[,:{\[ ])"[^",:}\]\n]*\Z')
_DEEPEST = 32


@dataclass
class Node:
    """A scalar with its `text`, or a mapping or list with its `children`. `key` is its name in a mapping."""

    span: Span
    text: str = ""
    key: "Node | None" = None
    mapping: bool = False
    children: list["Node"] = field(default_factory=list)

    @property
    def name(self) -> str:
        """Its key, or nothing."""
        return self.key.text if self.key else ""

    @property
    def spans(self) -> list[Span]:
        """Where its keys and scalars stand."""
        inside = [span for child in self.children for span in child.spans]
        return [*(self.key.spans if self.key else ()), *([self.span] if self.text else inside)]


def tree(text: str, start: int, end: int) -> Node | None:
    """The mapping or list that opens at `start`, as far as it can be read: a chunk may be cut anywhere."""
    root: Node | None = None
    open_nodes: list[Node] = []
    key: Node | None = None
    # YAML holds JSON, apart from tabs. Its scanner reads ahead, so an open string would cost its whole line.
    piece = text[start:end].replace("\t", " ")
    with suppress(ValueError, RecursionError):  # What follows whole JSON, such as a fence, could stop that scanner too.
        piece = piece[: json.JSONDecoder().raw_decode(piece)[1]] if piece[:1] in "[{" else piece
    with suppress(yaml.YAMLError, ValueError):
        for event in yaml.parse(_CUT_STRING.sub("", piece), yaml.BaseLoader):
            span = start + getattr(event.start_mark, "index", 0), start + getattr(event.end_mark, "index", 0)
            if isinstance(event, yaml.CollectionEndEvent):
                closed = open_nodes.pop()
                closed.span = closed.span[0], span[1]
                if not open_nodes:
                    break
            elif isinstance(event, yaml.NodeEvent):
                scalar = not isinstance(event, yaml.CollectionStartEvent)
                if (scalar and not open_nodes) or len(open_nodes) > _DEEPEST:
                    break
                node = Node(span, getattr(event, "value", ""), key, isinstance(event, yaml.MappingStartEvent))
                key = node if scalar and open_nodes[-1].mapping and key is None else None
                if open_nodes and key is None:
                    open_nodes[-1].children.append(node)
                if not scalar:
                    root = root or node
                    open_nodes.append(node)
    return root
