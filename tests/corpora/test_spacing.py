import pytest

from spacy_propbank.corpora.spacing import detokenize


@pytest.mark.parametrize(
    ("tokenized", "natural"),
    [
        ('the " euro " ( EUR ) is n\'t ours .', 'the "euro" (EUR) isn\'t ours.'),
        ("Spain ' s ' red lines ' and the States ' 5 %", "Spain's 'red lines' and the States' 5%"),
        ("report 11 / 2000 - as agreed", "report 11/2000 - as agreed"),
        ('She said, "it stays" .', 'She said, "it stays".'),
        ("", ""),
    ],
)
def test_detokenize(tokenized, natural):
    assert detokenize(tokenized) == natural
