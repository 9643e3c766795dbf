from spacy_propbank import to_json
from spacy_propbank.batch import worker


def test_a_full_vocabulary_stops_growing_and_results_stay_the_same(monkeypatch):
    monkeypatch.setattr(worker, "MAX_STRINGS", 0)
    parser, texts = worker.Worker(None), ["Zorblat sold the quuxes."]
    with parser.parse(texts) as docs:
        (doc,) = docs
        strings, result = doc.vocab.strings, to_json(doc)
    assert "Zorblat" not in strings
    monkeypatch.undo()
    with parser.parse(texts) as docs:
        assert [to_json(doc) for doc in docs] == [result]
    assert "Zorblat" in strings
