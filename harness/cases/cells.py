"""Lists and mappings that were written into one cell, as JSON or as Python or NumPy printed them."""

import ast
import json
import re
import warnings
from typing import Any

_STRING = r"""'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+\""""
_STRINGS = re.compile(rf"\[\s*+(?:(?:{_STRING})\s*+,?\s*+)*+\]", re.DOTALL)
_NUMBERS = re.compile(r"\[[\d\s]++\]")
_LIST_START = re.compile(r"""\[\s*+(?:['"‘“]|\{\s*+['"]|[\w.]++\((?:\w++=|['"]))""")
_NAMES = {"nan": None, "null": None, "true": True, "false": False}


def parse_cell(cell: Any) -> Any:
    """The list or mapping that the cell spells, or the cell itself if it is ordinary text.

    Raises ValueError for a list that is broken or cut off, which must not pass for one passage.
    """
    if not isinstance(cell, str) or not (text := cell.strip()).startswith(("[", "{")):
        return cell
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        pass
    if _NUMBERS.fullmatch(text):
        return text[1:-1].split()
    try:
        with warnings.catch_warnings(action="ignore"):
            # NumPy prints no commas, and Python would join its strings into one.
            if _STRINGS.fullmatch(text):
                return [_string(token) for token in re.findall(_STRING, text, re.DOTALL)]
            value = _literal(ast.parse(text, mode="eval").body)
            if isinstance(value, list | dict):
                return value
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        pass
    if _LIST_START.match(text):
        raise ValueError('starts like a list, but is broken or cut off. Write it as ["first", "second"].')
    return cell


def _string(token: str) -> str:
    return str(ast.literal_eval(token.replace("\n", "\\n"))) if "\\" in token else token[1:-1]


def _literal(node: ast.expr | None) -> Any:
    """Like `ast.literal_eval`, but `Document(page_content=...)` is read as a mapping. Nothing is run."""
    match node:
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return [_literal(item) for item in items]
        case ast.Dict(keys=keys, values=values):
            return {str(_literal(key)): _literal(value) for key, value in zip(keys, values, strict=True)}
        case ast.Call(args=[wrapped]):
            return _literal(wrapped)
        case ast.Call(args=[], keywords=keywords):
            return {keyword.arg: _literal(keyword.value) for keyword in keywords}
        case ast.Name(id=name) if name in _NAMES:
            return _NAMES[name]
        case ast.Constant(value=str() | int() | float() | None) | ast.UnaryOp():
            return ast.literal_eval(node)
    raise ValueError
