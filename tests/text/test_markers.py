import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.text.markers import markers, strip_markers


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Yes [1].", "1"),
        ("Yes.[1][2]", "1 2"),
        ("It takes weeks[2].", "2"),
        ("Vitamin D[2] helps.", "2"),
        ("Yes [1, 3].", "1 3"),
        ("Yes [1-3].", "1 2 3"),
        ("Yes [1–2; 5]", "1 2 5"),
        ("Yes[^1].", "1"),
        ("Yes [doc-7].", "doc-7"),
        ("Yes [doc2].", "2"),
        ("はい【1】。", "1"),
        ("Yes 【4†source】", "4"),
        ("Yes (Source 2).", "2"),
        ("Yes. (passage 2)", "2"),
        ("Yes (Sources 1 and 3).", "1 3"),
        ("Yes (Source 1, Source 2).", "1 2"),
        ("Yes [Source: 2]", "2"),
        ("Yes [[1]](https://example.org/a).", "1"),
        ("Yes [1, p. 4].", "1"),
        ("Yes [1, pp. 4-5, 9; 2, para. 3].", "1 2"),
        ("Yes [1 p.4, 2, § 3(a)].", "1 2"),
        ("Yes [doc-7, Section 2.1, page 4].", "doc-7"),
        ("Yes (Source 2, paragraph 3).", "2"),
        ("Yes [Source: hr.pdf, page 4].", "hr.pdf"),
        ("Yes (Source: hr.pdf).", "hr.pdf"),
        ("Yes [hr.pdf, p. 4; it.docx, section IV].", "hr.pdf it.docx"),
        ("Yes [Source: Handbook, page 4].", "Handbook"),
        ("Read [page 4], [the form, page 2] or [guide.pdf](https://example.org) (source: unknown).", ""),
        ("Yes [ID:0] [citation:2] [^3^] %[4]% ##5$$ [S6].", "0 2 3 4 5 6"),
        ("Yes【4:0†fares.pdf】【4:1†source】\ue200filecite\ue202turn0file2\ue201", "fares.pdf 2 3"),
        ("Yes [fares.pdf#page=2] (bikes.pdf, p. 5) [faq.md].", "fares.pdf bikes.pdf faq.md"),
        ("It is $7.<sup>1,2</sup> It opens at 9 am<sup>[3]</sup> daily⁴ <cite>5</cite>.", "1 2 3 4 5"),
        ("Yes ([example.org](https://example.org/a)).", "example.org"),
        ("It is 9 m<sup>2</sup>, or 10² cm², or x² (as [1] has it).", "1"),
        ("Passage 1 suggests so.", "1"),
        ("According to source 2, and passages 3 and 4, yes.", "2 3 4"),
        ("Passage 2, 16 weeks in all, says so.", "2"),
        ("He wrote teh [sic] word.", ""),
        ("Use a[0], x[1], items[0][1], my_list[2] or rows[1].name.", ""),
        ("Use `rows[1]` or\n```\nrows[2]\n```", ""),
        ("It lies in [0, 1].", ""),
        ("Smith v Jones [2019] applies.", ""),
        ("- [x] done, see [the guide](https://example.org)", ""),
        ("You must document 3 visits and source 20 parts (documents vary).", ""),
    ],
)
def test_forms(text, labels):
    assert [marker.label for marker in markers(text)] == labels.split()


def test_any_known_label_can_be_cited():
    assert [marker.label for marker in markers("Yes [Staff handbook] [faq, 2]", {"Staff handbook", "faq"})] == [
        "Staff handbook",
        "faq",
        "2",
    ]


@pytest.mark.parametrize(
    ("text", "stripped"),
    [
        ("It is 16 weeks [1][2].", "It is 16 weeks."),
        ("One [1], two (Source 2), three. [3] Four [1], [2].", "One, two, three. Four."),
        ("[1] Passage 2 has a[0].", "Passage 2 has a[0]."),
    ],
)
def test_stripping(text, stripped):
    assert strip_markers(text) == stripped


PIECES = st.sampled_from([*"[]【】()^,-†`. \n0129a²٣", "Source ", "passage ", "doc-", " and ", "999", "[1]"])


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(PIECES, max_size=30).map("".join) | st.text())
def test_any_text_gives_ordered_markers_and_loses_only_them(text):
    found = markers(text)
    assert [marker.span for marker in found] == sorted(marker.span for marker in found)
    assert all(marker.label and 0 <= marker.span[0] < marker.span[1] <= len(text) for marker in found)
    cut = {place for marker in found if not marker.prose for place in range(*marker.span)}
    kept = [letter for place, letter in enumerate(text) if letter.isalnum() and place not in cut]
    assert [letter for letter in strip_markers(text) if letter.isalnum()] == kept
