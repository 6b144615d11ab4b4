"""Sources are read by their structure, with no model."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.faithfulness.local.records import records

PRICES = [
    "| Plan | Price |\n|---|---|\n| Basic | $10 |\n| Pro | $25 |",
    "Plan\tPrice\nBasic\t$10\nPro\t$25",
    "Plan    Price\r\nBasic   $10\r\nPro     $25\r\n",
    "plan;price;\rBasic;$10;\r \rPro;$25;",
    "[Basic]\nprice = $10  # a month\n[Pro]\nprice=$25 ",
    '```json\n[{"plan": "Basic", "price": "$10"}, {"plan": "Pro", "price": "$25"}]\n```',
    "plan,price\nBasic,$10\nPro,$25",
    "<table><tr><th>Plan</th><th>Price</th></tr><tr><td>Basic</td><td>$10</td></tr><tr><td>Pro</td><td>$25</td></tr>",
    '[\n\t{"plan": "Basic", "price": "$10"},\n\t{"plan": "Pro", "price": "$25"}\n]',
    '"seats": 3},\n{"plan": "Basic", "price": "$10"}, {"plan": "Pro", "price": "$25", "sea',
    '{"columns": ["plan", "price"], "rows": [["Basic", "$10"], ["Pro", "$25"]]}',
    "SELECT plan, price FROM plans;\n[('Basic', '$10'), ('Pro', '$25')]",
    "- plan: Basic\n  price: $10\n- plan: Pro\n  price: $25",
    "Basic:\n  price: $10\nPro:\n  price: $25",
    "   plan  price\n0  Basic   $10\n1    Pro   $25",
    "name: Basic\nprice: $10\n\nname: Pro\nprice: $25",
    "## Basic\nPrice: $10\nSeats: 1\n\n## Pro\nPrice: $25\nSeats: 5",
]


@pytest.mark.parametrize("text", PRICES)
def test_a_value_belongs_to_its_own_record(text):
    found = [(one.record, text[slice(*one.span)].strip("\"'")) for one in records(text)[0] if one.name == "price"]
    assert found == [("Basic", "$10"), ("Pro", "$25")]


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("In thousands of dollars\n\nItem\t2025\nRent\t7,400", "In 2025, item Rent is $7,400 thousand."),
        ("[http]\nread_timeout_seconds=45", "For http, the read timeout is 45 seconds."),
        ("item;price\nTea;1.210,50", "For item Tea, the price is 1210.50."),
        ("model,range_km\nAero,310", "For model Aero, the range is 310 km."),
        ('{"name": "Vela", "in_stock": false}', "Vela is not in stock."),
        ("| Feature | Solo |\n|-|-|\n| SSO | ✗ |", "Solo does not have SSO."),
    ],
)
def test_a_field_is_read_with_its_unit_and_scale(text, sentence):
    assert records(text)[0][-1].text == sentence


@pytest.mark.parametrize(
    "text",
    [
        "First, wash it.\nThen, dry it.\nLast, fold it.",
        "Basic,10.50,2025-03-14\nPro,25.00,2025-04-20",
        "Parks | City of Dublin\nParks | City of Dublin",
        "Step 1: Open the settings page.\nStep 2: Choose a plan.",
    ],
)
def test_prose_is_no_record(text):
    assert records(text) == ([], text)


PIECES = [*'{}[]():,"\t|-\n*&!', "a", "12", "\n  ", "key: ", "<table>", "<tr>", "<td>", '{"', "\ud800"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_keeps_its_offsets(text):
    fields, rest = records(text)
    assert len(rest) == len(text)
    assert all(0 <= one.span[0] <= one.span[1] <= len(text) for one in fields)
