import pytest

from harness.faithfulness.checks import expected_facts, forbidden, superseded, unordered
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
        ({"revision": "31/01/2025"}, {"revision": "01/02/2026"}, "a"),
    ],
)
def test_superseded(one, other, old):
    passages = [Passage(id=name, text=name, **{"title": "Leave"} | given) for name, given in [("a", one), ("b", other)]]
    assert superseded(passages) == set(old)


def versions(field, *values):
    return [Passage(id=name, text=name, title="Leave", **{field: v}) for name, v in zip("ab", values, strict=True)]


@pytest.mark.parametrize("field", ["effective", "revision"])
@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("15 March 2025", "1 March 2026"),
        ("1 March 2023", "1 September 2025"),
        ("March 15th, 2025", "1st of Sept. 2025"),
        ("Effective 15 April 2025", "Rev. 1 August 2025"),
        ("15-Mar-25", "01-Mar-26"),
        ("December 2024", "2025-01"),
        ("Q4 2023", "Q1 2025"),
        ("Q4 FY23", "1Q25"),
        ("2025-Q1", "1 April 2025"),
        ("H1 2025", "Q3 2025"),
        ("2023-01-01", "2025-01-01T00:00:00Z"),
        ("2025-01-01T10:00:00+05:00", "2025-01-01T09:00:00Z"),
        ("Sat, 15 Mar 2025 10:00:00 EST", "2025-04-01"),
        ("2025-02-03", "2025/3/2"),
        ("20250315", "2025.04.01"),
        ("03/2025", "01/2026"),
        ("05/06/2025", "01/02/2026"),
        ("31/01/25", "01/02/25"),
        ("01/31/2025", "02/01/2025"),
        ("15.03.2025", "1.4.2025"),
        ("13/01/2025", "02/14/2025"),
        ("15 März 2025", "1 März 2026"),
        ("2025年3月15日", "2025年12月1日"),
        ("Winter 2024", "Spring 2025"),
    ],
)
def test_dates_order_in_any_usual_spelling(field, older, newer):
    assert superseded(versions(field, older, newer)) == {"a"}
    assert superseded(versions(field, newer, older)) == {"b"}
    assert not unordered(versions(field, older, newer))


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("v1.9", "v1.10"),
        ("1.9.30", "1.10.2"),
        ("1.9.30-rc1", "1.10.2-rc1"),
        ("2025.9", "2025.13"),
        ("v1.9.2020", "v1.10.1999"),
        ("Rev 9", "Rev 10"),
        ("2025-03-15 v2", "2025-03-15 v3"),
    ],
)
def test_versions_are_not_read_as_dates(older, newer):
    assert superseded(versions("revision", older, newer)) == {"a"}


@pytest.mark.parametrize("other", ["2025-03-01T00:00:00+02:00", "2025-03-01 00:00:00", "1 March 2025"])
def test_one_day_in_two_spellings_is_one_version(other):
    passages = versions("effective", "2025-03-01", other)
    assert not superseded(passages) and not unordered(passages)


@pytest.mark.parametrize(
    "dates",
    [
        ("01/02/2025", "02/01/2025"),
        ("03/04/2025", "2025-03-20"),
        ("2025", "March 2025"),
        ("15 März 25", "1 März 26"),
        ("1 März 2026", "2 Januar 2026"),
        ("2025-01-01T00:00+99:00", "soon"),
    ],
)
def test_an_unclear_order_is_not_guessed(dates):
    passages = versions("effective", *dates)
    assert (superseded(passages), unordered(passages)) == (set(), passages)
    revised = [passage.model_copy(update={"revision": n}) for passage, n in zip(passages, "21", strict=True)]
    assert (superseded(revised), unordered(revised)) == ({"b"}, [])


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


def test_a_revision_that_is_not_yet_in_force_supersedes_nothing():
    now, later = (
        Passage(id=d, text="The fee is due.", document="fees", effective=d) for d in ("2020-01-01", "2099-01-01")
    )
    assert superseded([now, later]) == set()


def test_a_shared_title_does_not_make_unrelated_texts_revisions():
    parking = Passage(id="a", title="FAQ", effective="2020-01-01", text="Parking is free behind the depot.")
    refunds = Passage(id="b", title="FAQ", effective="2024-01-01", text="Refunds take five working days.")
    newer = refunds.model_copy(update={"id": "c", "effective": "2025-01-01", "text": "Refunds take ten working days."})
    assert superseded([parking, refunds, newer]) == {"b"}
