import json

import pytest

from harness.cases.corpus import Corpus
from harness.records.errors import InputError


def test_search_finds_the_piece_of_a_long_document(tmp_path):
    text = "Filler about the weather today.\n\n" * 200 + "Bicycles travel free on ferries.\n\n" + "More filler. " * 200
    (tmp_path / "guide.md").write_text(text)
    records = [
        {"id": "old", "text": "A bicycle cost two euros.", "status": "superseded"},
        {"text": "自転車は無料です。"},
    ]
    (tmp_path / "more.jsonl").write_text("\n".join(map(json.dumps, records)))
    corpus = Corpus(tmp_path)
    best, other = corpus.search("Do bicycles travel free?", 5)
    assert "Bicycles travel free" in best.text and text[slice(*best.span)] == best.text and len(best.text) <= 1200
    assert (other.id, other.status) == ("old", "superseded")
    assert [p.id for p in corpus.search("自転車", 5)] == ["more.jsonl:2"]
    assert corpus.search("zebra", 5) == corpus.search("the", 5) == []
    assert len({p.id for p in corpus.passages}) == len(corpus.passages)


def test_a_missing_empty_or_bad_corpus_is_an_error(tmp_path):
    with pytest.raises(InputError, match="no text in"):
        Corpus(tmp_path)
    with pytest.raises(InputError, match="No such file"):
        Corpus(tmp_path / "absent")
    (tmp_path / "c.jsonl").write_text('{"text": "a"}\n{"name": "b"}')
    with pytest.raises(InputError, match="line 2: a document needs"):
        Corpus(tmp_path)
