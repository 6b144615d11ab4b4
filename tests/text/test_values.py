import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.text.units import UNITS, converted
from harness.text.values import differs, states, values
from harness.text.words import negated


@pytest.mark.parametrize(
    ("text", "kind", "key"),
    [
        ("it has 1,200 seats", "number", "1200"),
        ("it cost CHF 7'400'000", "money", "7400000 chf"),
        ("kept for a week", "quantity", "1 week"),
        ("both 401(k)s", "number", "401k"),
        ("ring (510) 208-4832or write", "number", "5102084832"),
        ("twenty-five people", "number", "25"),
        ("it costs $4.50", "money", "4.5 $"),
        ("about £1.5m", "money", "1500000 £"),
        ("4.2 million euros", "money", "4200000 €"),
        ("up 12 per cent", "percent", "12 %"),
        ("sixteen paid weeks", "quantity", "16 week"),
        ("kept at -20 degrees Celsius", "quantity", "-20 °c"),
        ("at 4 pm", "quantity", "16:00 o'clock"),
        ("on March 3rd, 2020", "date", "2020-03-03"),
        ("from 1 September", "date", "????-09-01"),
        ("in 1998", "date", "1998-??-??"),
        ("ask Jun Arkwell", "name", "jun arkwell"),
        ("Paris.", "name", "paris"),
        ("two thousand five hundred seats", "number", "2500"),
        ("two and a half hours", "quantity", "2.5 hour"),
        ("three quarters of them", "percent", "75 %"),
        ("₹2.5 crore", "money", "25000000 ₹"),
        ("für 1.250,50 €", "money", "1250.5 €"),
        ("a rate of 3e-4", "number", "0.0003"),
        ("since v2.4.1", "number", "2.4.1"),
        ("call (510) 208-4832", "number", "5102084832"),
    ],
)
def test_each_kind_has_a_normal_form(text, kind, key):
    assert [(value.kind, value.key) for value in values(text)] == [(kind, key)]


@pytest.mark.parametrize("text", ["Leave is paid [3].", "It is paid (Source 2).", "You may be one of them."])
def test_markers_and_plain_words_are_not_values(text):
    assert values(text) == []


@pytest.mark.parametrize(
    ("given", "claimed", "borne_out", "different"),
    [
        ("14 days", "2 weeks", True, False),
        ("1.2 g", "1,200 mg", True, False),
        ("12 May 1932", "1932", True, False),
        ("1932", "12 May 1932", False, False),
        ("12 May 1932", "21 May 1932", False, True),
        ("16 weeks", "16 days", False, True),
        ("$5", "€5", False, True),
        ("5 lb", "£5", False, False),
        ("10 km", "6.2 miles", True, False),
        ("200 °C", "392 °F", True, False),
        ("2,000 GB", "2 TB", True, False),
        ("48,712", "about 49,000", True, False),
        ("48,712", "49,000", False, True),
        ("412 m", "about 450 m", False, True),
        ("$4,213,000", "$4.2 million", True, False),
        ("2.5 mg", "3 mg", False, True),
        ("99.9%", "100%", False, True),
        ("version 3.11", "version 3.1", False, True),
        ("by Helen Achebe", "by Achebe", True, False),
    ],
)
def test_values_are_compared_by_what_they_mean(given, claimed, borne_out, different):
    pair = values(given)[0], values(claimed)[0]
    assert (states(*pair), differs(*pair)) == (borne_out, different)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*"10,./-$%: ٣mİ", "May", "pm", "one", "weeks", "Ann", "[1]"])).map("".join))
def test_values_stand_where_they_say_and_never_overlap(text):
    found = values(text)
    assert all(text[slice(*value.span)] == value.text and states(value, value) for value in found)
    assert [edge for value in found for edge in value.span] == sorted(edge for value in found for edge in value.span)


@pytest.mark.parametrize("unit", sorted(set(UNITS.values())))
def test_every_unit_can_be_compared(unit):
    assert converted(1, unit, "m") is None or converted(1, "m", unit) > 0


def test_a_number_sign_is_no_denial():
    assert not negated("Symphony No. 9 is in D minor.")
    assert negated("No symphony is in H minor.")


def test_spelt_hundreds_are_one_number():
    assert [value.key for value in values("one hundred and forty-eight, or two hundred days")] == ["148", "200 day"]
