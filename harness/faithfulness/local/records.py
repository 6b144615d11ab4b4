"""Finds the records in a passage: tables however they are set, JSON, YAML and `key: value` blocks."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from harness.faithfulness.claims.markdown import plain
from harness.faithfulness.claims.subjects import FEATURES, attribute, tick
from harness.faithfulness.claims.trees import Node, tree
from harness.records.base import Span
from harness.text.sentences import cells, trim
from harness.text.units import CURRENCIES, UNITS
from harness.text.words import blanked, has_words

_SEPARATORS = (r"(?<!\\)\|", r"\t+", r" {2,}", r';(?=(?:[^"]*"[^"]*")*[^"]*$)', r',(?=(?:[^"]*"[^"]*")*[^"]*$)')
_RULE = re.compile(r"[\s|:+=-]*[-=][\s|:+=-]*")
_HTML_TABLE = re.compile(r"(?is)<table\b.*?(?:</table>|\Z)")
_HTML_CELL = re.compile(r"(?is)<(tr)\b|<t[dh]\b[^<>]*>(.*?)(?=</?t[dhr]\b|\Z)")
_LITERAL = re.compile(r"""\{\s*["']|\[\s*[{(\[]""")
_KEY = r"[ \t]*(?:- )?\w[\w ./()-]{0,40}:"
_KEYED_LINES = re.compile(rf"^{_KEY}(?: .*)?\r?$(?:\n\s*?(?:{_KEY}|[ \t]*-)(?: .*)?\r?$)+", re.M)
_TITLE = re.compile(r"(?m)^[#*\[ ]*((?:[\w-]+ ){0,4}\w[\w-]*)[*\] ]*\s*\Z")
_SETTING = re.compile(r"(?m)^(?:\[([A-Za-z][\w.-]*)\]|([A-Za-z][\w.-]+) *= *([^\s(){}]+))(?: +[#;].*| *\r?)$")
_INDEXED = re.compile(r"(?m)^ +\S.*(?:\n\d+ {2,}\S.*)+")
_COLUMNS = re.compile(r"(?is)\bselect (?:distinct )?(.{1,300}?)\sfrom\b")
_COLUMN_NAME = re.compile(r"(?![$€£]|.*(?:: |\d{5})|\d+[.,-]\d[\d.-]*$)(?:\S+ ){0,7}\S*[^\s.|]")
_NAMING = re.compile(r"(?i)(?:.*[_ ])?(?:name|title)")
_SCALE = re.compile(
    r"(?i)(?:\bin |[($€£] ?)(?:[$€£] ?|usd |eur )?(thousand|million|billion|lakh|crore|000|(?<=[$€£])(?:m|bn|k)\b)"
)
_UNSCALED = re.compile(r"(?i)per share|%|percent|margin|\b(?:year|eps|rate|ratio)\b")
_FIGURE = re.compile(r"([$€£] ?)?(-?\d[\d,.]*)")
_CONTINENTAL = re.compile(r"\d+(?:[. ]\d{3})*,\d\d?|\d{1,3}(?: \d{3})+")
_GAP = re.compile(r"\xa0|\.{4,}")
"""A fixed space, or the dots that lead from an item to its price."""
_BRACKETS = str.maketrans("()", "[]")
_CELL_WORDS, _LONGEST_LINE, _LONGEST_LITERAL = 8, 2000, 20_000


class Field(NamedTuple):
    """One value of a record, as a sentence. `record` is what the record is called."""

    span: Span
    text: str
    record: str
    name: str


def records(text: str) -> tuple[list[Field], str]:
    """The fields, and the text with all that they hold blanked out."""
    found: list[Field] = []
    rest = re.sub(r"\r(?!\n)", "\n", blanked(text, [gap.span() for gap in _GAP.finditer(text)]))
    for reader in (_html_tables, _literals, _keyed_blocks, _settings, _set_tables):
        read = list(reader(rest))
        found += [field for _, fields in read for field in fields]
        rest = blanked(rest, [span for spans, _ in read for span in spans], "\n")
    return found, rest


_Read = Iterator[tuple[list[Span], list[Field]]]


def _html_tables(text: str) -> _Read:
    for table in _HTML_TABLE.finditer(text):
        rows: list[list[Node]] = [[]]
        for part in _HTML_CELL.finditer(text, *table.span()):
            rows.append([]) if part[1] else rows[-1].append(Node(part.span(2), plain(part[2])))
        if fields := list(_table([row for row in rows if row], text[max(0, table.start() - 300) : table.end()])):
            yield [(rows[1][0].span[0] if rows[1:] and rows[1] else table.start(), table.end())], fields


def _set_tables(text: str) -> _Read:
    """Lines that one separator cuts into the same number of cells."""
    # A printed data frame numbers its rows in a column with no name.
    text = _INDEXED.sub(lambda frame: re.sub(r"(?m)^\d+", lambda index: " " * len(index[0]), frame[0]), text)
    lines = [trim(text, line.span(), " \r") for line in re.finditer(r".*\S.*", text) if not _RULE.fullmatch(line[0])]
    for shape, run in groupby(lines, lambda line: _shape(text, line)):
        spans = list(run)
        if shape is None or len(spans) < 2:
            continue
        rows = [[_cell(text, cell) for cell in cells(text, line, shape[0])] for line in spans]
        named = all(_COLUMN_NAME.fullmatch(cell.text) for cell in rows[0][1:] if cell.text)
        # Two lines may share a separator by chance, as the titles of web pages do.
        figures = any(len(cell.text.split()) < 4 and re.search(r"\d", cell.text) for cell in rows[1][1:])
        ruled = text[spans[0][0]] in "|\t" or "-|" in text[spans[0][1] : spans[1][0]].replace(" ", "")
        if named and (figures or ruled or len(rows) > 2):
            yield [(spans[0][0], spans[-1][1])], list(_table(rows, text[max(0, spans[0][0] - 300) : spans[0][1]]))


def _shape(text: str, line: Span) -> tuple[str, int] | None:
    raw = text[slice(*line)]
    for separator in _SEPARATORS if len(raw) < _LONGEST_LINE else _SEPARATORS[:1]:
        parts = [text[slice(*cell)] for cell in cells(text, line, separator)]
        # In prose, a comma has a space after it and a line ends with a stop.
        prose = separator != _SEPARATORS[0] and (
            raw.endswith((".", ":")) or (" " in raw and raw[-1] in ",;") or not has_words(parts[0] or "x")
        )
        if len(parts) > 1 and not prose and (", " not in raw or "," not in separator or max(map(len, parts)) < 20):
            return separator, len(parts)
    return None


def _cell(text: str, span: Span) -> Node:
    raw = text[slice(*span)].strip('"')
    return Node(span, plain(raw) if tick(raw) is None else raw)


def _table(rows: Sequence[Sequence[Node]], caption: str) -> Iterator[Field]:
    corner, *columns = (cell.text for cell in rows[0]) if rows else [""]
    # Where the first column repeats itself, it takes the second too to name a row.
    repeats = len(columns) > 1 and len({row[0].text for row in rows[1:]}) < len(rows) - 1
    for first, *rest in rows[1:]:
        name = " ".join(cell.text for cell in (first, *rest[:repeats]))
        if not any(cell.text for cell in rest):
            yield Field(first.span, f"{corner} {first.text}".strip(), "", "")
        for column, cell in zip([*columns, *["value"] * len(rest)], rest, strict=False):
            if cell.text and corner.lower() in FEATURES and not column[-1:].isdigit():
                yield _field(cell, "", column, first.text, caption)
            elif cell.text:
                yield _field(cell, corner, name, column or "value", caption)


def _field(cell: Node, kind: str, record: str, name: str, caption: str = "") -> Field:
    """A bare figure gets the unit that its name gives ("price_eur", "Range (km)"), and its table's scale."""
    name, value = _spaced(name), " ".join(cell.text.split())
    if _CONTINENTAL.fullmatch(value):
        value = re.sub(r"[. ]", "", value).replace(",", ".")
    if figure := _FIGURE.fullmatch(value):
        *before, last = re.findall(r"[^\s()\[\],]+", name) or [""]
        unit = last if last.lower() in UNITS and before else figure[1] or ""
        name = re.sub(rf"(?: in)?\W+{re.escape(last)}\W*$", "", name) if unit == last else name
        scale = _SCALE.search(name) or (not _UNSCALED.search(f"{record} {name}") and _SCALE.search(caption))
        if scale and (not unit or unit.strip().lower() in CURRENCIES):
            unit = unit or next((one for one in re.findall(r"[$€£]|\w+", caption.lower()) if one in CURRENCIES), "")
            size = {"000": "thousand", "k": "thousand", "m": "million", "bn": "billion"}.get(scale[1], scale[1].lower())
            value = f"{CURRENCIES.get(unit.strip().lower(), '')}{figure[2]} {size}"
        elif not figure[1]:
            value = f"{value} {unit}".strip()
    kind = "" if _NAMING.fullmatch(kind) else _spaced(kind).removesuffix(" id").lower()
    owner = record if kind in record.lower() else f"{kind} {record}"
    sentence = len(value.split()) > _CELL_WORDS and ": ".join(filter(None, (owner, name, value)))
    return Field(cell.span, sentence or attribute(owner, name, value), record, name.lower())


def _spaced(key: str) -> str:
    return re.sub(r"_|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", key).strip()


def _literals(text: str) -> _Read:
    """JSON, or what Python prints. The rows of a query's result take their names from the query."""
    position = 0
    while opening := _LITERAL.search(text, position):
        start = opening.start()
        end = start + _LONGEST_LITERAL
        rows = opening[0].endswith("(")
        root = tree(text[:start] + text[start:end].translate(_BRACKETS) if rows else text, start, end)
        spans = root.spans if root else []
        position = max(opening.end(), *(last for _, last in spans[-1:]), 0)
        if root and spans:
            query = _COLUMNS.search(text, max(0, start - 1000), start)
            columns = [name.split()[-1] for name in query[1].split(",") if name.strip()] if query else []
            listed = any(row.children and not row.mapping for row in root.children) and not root.mapping
            if fields := _rows(root, columns) if listed else list(_fields(root, "", "")):
                yield spans, fields


def _rows(node: Node, columns: list[str]) -> list[Field]:
    """A list of lists, as a table."""
    table = [row.children for row in node.children if not row.mapping]
    if node.mapping or not table or len(table) < len(node.children) or min(map(len, table)) < 2:
        return []
    return list(_table([[Node((0, 0), name) for name in columns or ["name"]], *table], ""))


def _keyed_blocks(text: str) -> _Read:
    for block in _KEYED_LINES.finditer(text):
        lines = block[0].splitlines()
        prose = sum(len(line.split()) > _CELL_WORDS or line.rstrip().endswith(".") for line in lines)
        # A lead-in over a list is no record.
        if 2 * prose < len(lines) and block[0].count(": ") > 1 and (root := tree(text, *block.span())):
            title = _TITLE.search(text, max(0, block.start() - 80), block.start())
            yield root.spans, list(_fields(root, "", title[1] if title else ""))


def _settings(text: str) -> _Read:
    """Lines of `key=value`, as in an INI, TOML or env file. A [section] is a record."""
    section = ""
    for line in _SETTING.finditer(text):
        section = line[1] or section
        if line[2]:
            value = Node(line.span(3), line[3].strip("\"'"))
            yield [line.span()], [_field(value, "", section, line[2])]


def _fields(node: Node, kind: str, record: str, path: str = "") -> Iterator[Field]:
    """Each scalar, as a field of the nearest record that has a name."""
    if node.text:
        yield _field(node, kind, record, path or "value")
    groups = list(_groups(node)) if node.mapping else [node.children]
    for group in groups:
        label = _label(group, several=len(groups) > 1 or not record) if node.mapping else None
        if label:
            field = _field(label, kind, record, label.name)
            yield field._replace(record=f"{record} {label.text}".strip())
        # Mappings side by side are records under their keys. One alone only groups some fields.
        keyed = not label and (sum(one.mapping for one in group) > 1 or not record)
        columns = [one.text for child in group if child.name in ("columns", "headers") for one in child.children]
        for child in group:
            if table := _rows(child, columns):
                yield from table
            elif keyed and child.mapping and child.name:
                yield from _fields(child, "", f"{record} {child.name}".strip())
            elif label and child is not label:
                yield from _fields(child, label.name, f"{record} {label.text}".strip(), child.name)
            elif not label:
                yield from _fields(child, kind, record, f"{path} {child.name}".strip())


def _groups(mapping: Node) -> Iterator[list[Node]]:
    """In a run of `key: value` lines, a key that comes again starts the next record."""
    group: dict[str, Node] = {}
    for child in mapping.children:
        if child.name in group:
            yield list(group.values())
            group = {}
        group[child.name] = child
    yield list(group.values())


def _label(group: Sequence[Node], *, several: bool) -> Node | None:
    """The field that names a record: its name or title, or else the first, if that is a name or an id."""
    short = [node for node in group if node.text and len(node.text.split()) < _CELL_WORDS and tick(node.text) is None]
    if len(group) < 2 or not short:
        return None
    first = short[0]
    identifies = (
        several and first is group[0] and re.search(r"(?i)id: |: (?:[a-z]|\d{4,}$)", f"{first.name}: {first.text}")
    )
    return next((node for node in short if _NAMING.fullmatch(node.name)), first if identifies else None)
