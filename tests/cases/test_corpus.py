import json

import pytest

from harness.cases import corpus as module
from harness.cases.corpus import Corpus
from harness.records.errors import InputError
from harness.records.passage import Passage


def written(folder, *chunks):
    (folder / "chunks.jsonl").write_text("\n".join(map(json.dumps, chunks)))
    return folder / "chunks.jsonl"


def test_search_finds_the_piece_of_a_long_document(tmp_path):
    text = "Filler about the weather today.\n\n" * 200 + "Bicycles travel free on ferries.\n\n" + "More filler. " * 200
    (tmp_path / "guide.md").write_text(text)
    written(
        tmp_path, {"id": "old", "text": "A bicycle cost two euros.", "status": "superseded"}, {"text": "自転車は無料。"}
    )
    corpus = Corpus(tmp_path)
    best, other = corpus.search("Do bicycles travel free?", 5)
    assert "Bicycles travel free" in best.text and text[slice(*best.span)] == best.text and len(best.text) <= 1200
    assert (other.id, other.status) == ("old", "superseded")
    assert [p.id for p in corpus.search("自転車", 5)] == ["chunks.jsonl:2"]
    assert corpus.search("zebra", 5) == corpus.search("the", 5) == corpus.search('" OR * NEAR(', 5) == []
    assert len({p.id for p in corpus.search("filler", 50)}) > 5
    assert corpus.neighbour(best, 1) is None, "our own cuts say nothing of the user's chunks"


def test_a_chunk_is_kept_whole_under_its_own_id(tmp_path):
    chunk = {"id": "a#1", "text": "Ferries run daily. " * 300, "document": "a", "span": [10, 5710]}
    assert Corpus(written(tmp_path, chunk)).search("ferry", 5) == [Passage(**chunk)]


def test_a_langchain_document_with_no_id_is_named_after_its_source(tmp_path):
    rows = [{"id": None, "page_content": text, "metadata": {"source": "a.md"}} for text in ("Buses.", "Ferries.")]
    assert [p.id for p in Corpus(written(tmp_path, *rows)).search("ferry", 5)] == ["a.md#2"]


def test_a_passage_is_found_by_its_text_when_its_id_is_another(tmp_path):
    corpus = Corpus(written(tmp_path, {"id": "p1", "text": "Other."}, {"id": "right", "text": "Two  words.\n"}))
    assert corpus.find(Passage(id="p1", text="Two words.")).id == "right"
    assert corpus.find(Passage(id="p1", text="New words.")) is None


def test_neighbours_go_by_span_in_any_order_and_otherwise_by_line(tmp_path):
    spans = {"c": [180, 300], "a": [0, 100], "far": [900, 950], "b": [80, 178]}
    chunks = [{"id": name, "text": f"Text {name}.", "document": "d", "span": span} for name, span in spans.items()]
    chunks += [{"id": name, "text": f"Text {name}.", "document": name[0]} for name in ("x1", "x2", "y1")]
    corpus = Corpus(written(tmp_path, *chunks))

    def around(name):
        return [getattr(corpus.neighbour(corpus.named(name), side), "id", None) for side in (-1, 1)]

    assert [around(name) for name in "abc"] == [[None, "b"], ["a", "c"], ["b", None]]
    assert [around(name) for name in ("x1", "x2", "y1")] == [[None, "x2"], ["x1", None], [None, None]]


def test_the_index_is_made_once_and_again_when_it_is_outdated_or_damaged(tmp_path, monkeypatch):
    reads, read = [], module.read_chunks
    monkeypatch.setattr(module, "_STORED_FROM", 0)
    monkeypatch.setattr(module, "read_chunks", lambda files: reads.append(files) or read(files))
    path, cache = written(tmp_path, {"text": "Ferries run daily."}), tmp_path / "cache"
    assert Corpus(path, cache).search("ferry", 1) == Corpus(path, cache).search("ferry", 1) != []
    assert len(reads) == 1
    written(tmp_path, {"text": "Trolley run daily."})
    assert Corpus(path, cache).search("trolley", 1) and len(reads) == 2
    (index,) = (cache / "corpora").iterdir()
    index.write_bytes(index.read_bytes()[:5000])
    assert Corpus(path, cache).search("trolley", 1) and len(reads) == 3
    assert Corpus(path, cache=path).search("trolley", 1), "a cache that cannot be written is no error"


def test_a_large_file_is_read_in_blocks_with_true_line_numbers(tmp_path, monkeypatch):
    monkeypatch.setattr("harness.cases.chunks._BLOCK", 50)
    chunks = [{"text": f"Ferry number {n}."} for n in range(20)]
    assert [p.id for p in Corpus(written(tmp_path, *chunks)).search("17", 5)] == ["chunks.jsonl:18"]
    with pytest.raises(InputError, match="line 21: a passage needs"):
        Corpus(written(tmp_path, *chunks, {}))


def test_a_missing_empty_or_bad_corpus_is_an_error(tmp_path):
    with pytest.raises(InputError, match="no text in"):
        Corpus(tmp_path)
    with pytest.raises(InputError, match="No such file"):
        Corpus(tmp_path / "absent")
    with pytest.raises(InputError, match=r"line 2: a passage needs `text`\. It has name"):
        Corpus(written(tmp_path, {"text": "a"}, {"name": "b"}))
    with pytest.raises(InputError, match="line 1: a passage needs"):
        Corpus(written(tmp_path, {"id": "a", "document": "a.md", "span": [0, 9]}))
