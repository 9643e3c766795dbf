"""A new network for a corpus."""

from collections.abc import Sequence

from ..annotation import Sentence
from ..derivation import moves as m
from ..derivation.grammar import Grammar, Scheme
from ..errors import ModelError
from ..network.encoders.base import Encoder
from ..network.encoders.vocabulary import UNKNOWN_WORD, Vocabulary
from ..network.network import Network, add_linker_names
from ..network.sizes import Sizes
from ..numbering import Numbering
from ..parsing.lexicon import Lexicon


def induce_network(
    sentences: Sequence[Sentence], encoder: Encoder, lexicon: Lexicon, scheme: Scheme, sizes: Sizes
) -> Network:
    """An untrained network whose outputs are the labels of `sentences`. Adds to `lexicon`."""
    grammar = Grammar.induce(sentences, scheme)
    labels = Numbering([""])
    if sizes.linker_width:
        for sentence in sentences:
            add_linker_names(sentence, lexicon, labels)
    emissions = _emissions(sentences, encoder, grammar) if isinstance(encoder, Vocabulary) else []
    return Network(
        encoder, grammar=grammar, lexicon=lexicon, labels=labels, emissions=emissions, sizes=sizes
    )


def student_of(teacher: Network, encoder: Encoder, sizes: Sizes) -> Network:
    """An untrained network that makes the same decisions as `teacher`, under the same numbers."""
    predicts_words = isinstance(encoder, Vocabulary) or isinstance(teacher.encoder, Vocabulary)
    if predicts_words or bool(sizes.linker_width) != bool(teacher.sizes.linker_width):
        raise ModelError(
            "Teacher and student both need an encoder, and a linker if either has one."
        )
    return Network(
        encoder,
        grammar=teacher.grammar,
        lexicon=teacher.lexicon,
        labels=teacher.labels,
        emissions=[],
        sizes=sizes,
    )


def _emissions(
    sentences: Sequence[Sentence], vocabulary: Vocabulary, grammar: Grammar
) -> list[tuple[int, int, int]]:
    """The tagged words that were seen, and the unknown word under every tag."""
    is_tag = [move == m.SHIFT for move, _ in grammar.symbols.items]
    seen = {
        (symbol, roles, UNKNOWN_WORD) for symbol, roles in grammar.labels.items if is_tag[symbol]
    }
    for sentence in sentences:
        if sentence.tree is not None:
            moves = grammar.number(sentence, grammar.derive(sentence))
            tags = moves[moves[:, 0] == m.SHIFT, 1:].tolist()
            for (symbol, roles), word in zip(tags, vocabulary.prepare(sentence)[1:-1], strict=True):
                seen.add((symbol, m.NO_ROLES if roles == m.UNKNOWN_ROLES else roles, int(word)))
    return sorted(seen)
