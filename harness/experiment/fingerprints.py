"""Digests of the user's code and documents, so that a run is not resumed across a change to them."""

import ast
import hashlib
import importlib.util
import inspect
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from harness.cases.chunks import corpus_digest
from harness.config.plugins import load_plugin
from harness.config.settings import Settings

_INSTALLED = (*(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")), site.getusersitepackages())


def fingerprints(arms: Iterable[Settings], generates: bool) -> dict[str, str]:
    """Each digest, under the words by which a message names what changed."""
    code: dict[str, str] = {}
    files: set[Path] = set()
    for settings in arms:
        named = {settings.judge.kind: "judge.kind", settings.retriever.function: "retriever.function"}
        if generates:
            named |= dict.fromkeys(settings.variants.kinds, "variants.kinds")
            named[settings.generator.function] = "generator.function"
        code |= {name: key for name, key in named.items() if name and (":" in name or key.endswith("function"))}
        files |= {path for path in (settings.corpus.path, settings.retriever.cases) if path and path.exists()}
    sources = {f"the code of {name}": _source_digest(name, setting) for name, setting in code.items()}
    return sources | {f"the content of {path}": corpus_digest(path) for path in sorted(files)}


def _source_digest(name: str, setting: str) -> str:
    """Of the named module, and of the user's own modules that it imports. Comments and layout do not count."""
    plugin = load_plugin(name, setting)
    module = name.partition(":")[0] if ":" in name else name.rpartition(".")[0]
    if module != "__main__":
        parts = [text for _, text in sorted(_modules(module).items())]
    else:  # A script or notebook also holds the call that resumes the run, so only the function counts.
        try:
            parts = [inspect.getsource(plugin)]
        except (OSError, TypeError):
            parts = []
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()


def _modules(start: str) -> dict[str, str]:
    found: dict[str, str] = {}
    todo, seen = [start], set()
    while todo:
        if (name := todo.pop()) in seen:
            continue
        seen.add(name)
        if file := _own_file(name, start.partition(".")[0]):
            with suppress(OSError, SyntaxError, ValueError):
                tree = ast.parse(file.read_bytes())
                found[name] = ast.unparse(tree)
                package = name if file.stem == "__init__" else name.rpartition(".")[0]
                todo += (package, *_imports(tree, package))
    return found


def _imports(tree: ast.AST, package: str) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            with suppress(ImportError):
                base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                yield from (base, *(f"{base}.{alias.name}" for alias in node.names))


def _own_file(name: str, own_package: str) -> Path | None:
    """The source of a module, found without importing it. None for a library's."""
    top, *inner = name.split(".")
    if not top or top in ("harness", "__main__") or top in sys.builtin_module_names:
        return None
    try:
        spec = importlib.util.find_spec(top)
    except (ImportError, ValueError):
        return None
    if spec is None:
        return None
    if inner:
        places = [Path(folder, *inner) for folder in spec.submodule_search_locations or ()]
        files = [file for place in places for file in (place / "__init__.py", place.with_suffix(".py"))]
    else:
        files = [Path(spec.origin or "")]
    own = (file for file in files if top == own_package or not any(map(file.is_relative_to, _INSTALLED)))
    return next((file for file in own if file.suffix == ".py" and file.is_file()), None)
