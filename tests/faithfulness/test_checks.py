import pytest

from harness.faithfulness.checks import expected_facts, forbidden, superseded
from harness.records.case import Case
from harness.records.passage import Passage


@pytest.mark.parametrize(
    ("one", "other", "old"),
    [
        ({"status": "superseded"}, {"title": "Other"}, "a"),
        ({"revision": "2025"}, {"revision": "2026"}, "a"),
        ({"revision": "v10"}, {"revision": "v9.1"}, "b"),
        ({"revision": "Rev A"}, {"revision": "Rev B"}, "a"),
        ({"effective": "2026-01-05", "revision": "1"}, {"effective": "2025-12-01", "revision": "2"}, "b"),
        ({"revision": "1", "document": "x"}, {"revision": "2", "document": "x", "title": "Renamed"}, "a"),
        ({"revision": "1"}, {"revision": "2", "title": "Other"}, ""),
        ({"revision": "1", "title": None}, {"revision": "2", "title": None}, ""),
        ({"revision": "1", "status": "current"}, {"revision": "2"}, ""),
        ({"revision": "1"}, {}, ""),
        ({"revision": "3f9a1c0"}, {"revision": "77be02d"}, ""),
        ({"revision": "31/01/2025"}, {"revision": "01/02/2026"}, ""),
    ],
)
def test_superseded(one, other, old):
    passages = [Passage(id=name, text=name, **{"title": "Leave"} | given) for name, given in [("a", one), ("b", other)]]
    assert superseded(passages) == set(old)


@pytest.mark.parametrize(("access", "closed"), [(None, ""), ((), "bc"), (("hr",), "c"), (("board",), "")])
def test_forbidden(access, closed):
    labels = {"a": (), "b": ("hr", "board"), "c": ("board",)}
    assert forbidden([Passage(id=name, text="", access=need) for name, need in labels.items()], access) == set(closed)


def test_expected_facts_keep_each_sentence_of_the_reference_whole():
    reference = "All staff get 16 weeks from 1 May [1]. Leave is paid."
    assert expected_facts(Case(id="c", query="q", context=(), required=("Ask HR",), reference=reference)) == [
        ("Ask HR", "required"),
        ("All staff get 16 weeks from 1 May.", "reference"),
        ("Leave is paid.", "reference"),
    ]
