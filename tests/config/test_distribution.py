import importlib.util
import re
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from harness.config.distribution import EXTRAS, NAME, require_extra
from harness.records.errors import InputError

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def names(requirements):
    return [Requirement(each).name for each in requirements]


def test_the_name_and_the_extras_are_those_of_the_project():
    assert PROJECT["name"] == NAME
    for extra, packages in EXTRAS.items():
        assert names(PROJECT["optional-dependencies"][extra]) == list(packages)


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r'executor=ray needs ray.*pip install "\.\[ray\]".*pip install ray\.$'):
        require_extra("ray", "executor=ray")


def test_nothing_tells_anyone_to_install_harness_from_an_index():
    from_an_index = re.compile(r"""\binstall (-\S+ )*['"]?harness(?![\w\[\],-]* @ )(?=[-\['"`]|$)""", re.MULTILINE)
    assert from_an_index.search("pip install -U 'harness[ray]'")
    files = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("harness/**/*.py"), *ROOT.glob("conf/**/*.yaml")]
    assert [file.name for file in files if from_an_index.search(file.read_text())] == []


def required(requirements):
    """Everything that installing these brings with it."""
    seen, waiting = set(), [Requirement(each) for each in requirements]
    while waiting:
        wanted = waiting.pop()
        if (key := (canonicalize_name(wanted.name), frozenset(wanted.extras))) not in seen:
            seen.add(key)
            for each in map(Requirement, metadata.requires(wanted.name) or ()):
                if not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in wanted.extras or [""]):
                    waiting.append(each)
    return {name for name, _ in seen}


def test_a_base_install_is_pinned_and_needs_no_torch():
    pinned = {canonicalize_name(line.split("==")[0]) for line in (ROOT / "constraints.txt").read_text().splitlines()}
    base = required(PROJECT["dependencies"])
    assert base - pinned == set()
    assert not base & {"torch", "transformers", "ray", "scikit-learn"}
