from spacy_propbank.corpora.headlines import as_headline


def test_a_sentence_becomes_a_headline_with_its_frames(sample):
    by_text = {sentence.text: sentence for sentence in sample}
    headline = as_headline(by_text["The baker opened her shop before dawn."])
    headline.check()
    assert (headline.text, headline.tree.tags[1]) == ("Baker opens shop before dawn", "VBZ")
    assert [each[1:3] for each in headline.propositions[0].arguments] == [(0, 1), (2, 3), (3, 5)]
    assert as_headline(by_text["We painted the kitchen yellow."]) is None
