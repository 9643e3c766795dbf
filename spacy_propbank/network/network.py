"""The whole network: encoder, SSN and linker, with the names that number their outputs."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ..annotation import Sentence
from ..derivation.grammar import Grammar
from ..derivation.oracle import Move
from ..errors import ModelError
from ..numbering import Numbering
from ..parsing.lexicon import Lexicon
from .encoders.base import Encoder
from .linker import Linker
from .operations import Dropout, to_tensor
from .sizes import Sizes
from .ssn import SSN

PLAIN_CURVE = [[0.0, 1.0], [0.0, 1.0]]


class Network(nn.Module):
    def __init__(
        self,
        encoder: Encoder,
        *,
        grammar: Grammar,
        lexicon: Lexicon,
        labels: Numbering[str],
        emissions: Sequence[Sequence[int]],
        sizes: Sizes,
    ) -> None:
        """`labels` are the linker's, with "" for no argument first."""
        super().__init__()
        self.grammar, self.lexicon, self.labels, self.sizes = grammar, lexicon, labels, sizes
        self.sense_curve = PLAIN_CURVE
        """The odds of some chosen senses, with 0 for a guess, and how often each is right."""
        self.encoder = encoder
        self.dropout = Dropout()
        self.ssn, self.linker = self._build_heads(emissions)

    def read(self, words: Tensor, classes: Tensor) -> tuple[Tensor, ...]:
        """What parsing needs of each word: its vector, the SSN's view of it, predicate logits."""
        if self.linker is None:
            return words, self.ssn.read_words(words)
        return words, self.ssn.read_words(words), self.linker.find_predicates(words, classes)

    def place(self, name: str) -> "Network":
        """Move to the device of that name."""
        try:
            device = torch.device(name)
        except RuntimeError:
            raise ModelError(f'"{name}" is not a device, such as cpu or cuda:0.') from None
        if device.type in ("cuda", "mps"):
            n_gpus = getattr(torch, device.type).device_count()
            if n_gpus <= (device.index or 0):
                raise ModelError(f'The device is "{device}", but torch sees no GPU there.')
        return self.to(device)

    def set_dropout(self, rate: float) -> None:
        for module in self.modules():
            if isinstance(module, Dropout):
                module.rate = rate

    def add_names(self, sentence: Sentence, moves: Sequence[Move]) -> None:
        """Number the sentence's symbols, roles and rolesets. `grow` then gives them weights."""
        self.grammar.add_symbols(moves)
        if self.linker is not None:
            add_linker_names(sentence, self.lexicon, self.labels)

    def grow(self) -> None:
        """Give new names new rows. Each parameter stays the object that an optimizer holds."""
        have = [len(self.ssn.label_bias)]
        need = [len(self.grammar.symbols)]
        if self.linker is not None:
            have += len(self.linker.label.bias), len(self.linker.rolesets)
            need += len(self.labels), len(self.lexicon.rolesets)
        if have == need:
            return
        if self.linker is not None:
            self.linker.traits = to_tensor(self.lexicon.trait_table(), self.linker.rolesets)
        larger = nn.ModuleList(filter(None, self._build_heads(self.ssn.emissions.tolist())))
        heads = nn.ModuleList(filter(None, (self.ssn, self.linker)))
        for old, new in zip(heads.parameters(), larger.parameters(), strict=True):
            if old.shape != new.shape:
                added = new.data[len(old) :].to(old.device)
                gradient, old.grad = old.grad, None
                old.data = torch.cat([old.data, added])
                if gradient is not None:
                    old.grad = torch.cat([gradient, torch.zeros_like(added)])

    def _build_heads(self, emissions: Sequence[Sequence[int]]) -> tuple[SSN, Linker | None]:
        ssn = SSN(
            self.grammar,
            emissions,
            word_width=self.encoder.width,
            hidden_width=self.sizes.hidden_width,
            memory_width=self.sizes.memory_width,
        )
        if not self.sizes.linker_width:
            return ssn, None
        return ssn, Linker(
            self.lexicon,
            n_symbols=len(self.grammar.symbols),
            n_labels=len(self.labels),
            word_width=self.encoder.width,
            width=self.sizes.linker_width,
            depth=self.sizes.linker_depth,
        )


def add_linker_names(sentence: Sentence, lexicon: Lexicon, labels: Numbering[str]) -> None:
    for proposition in sentence.propositions:
        if proposition.has_sense:
            lexicon.add_form(sentence.words[proposition.predicate], proposition.roleset)
        for argument in proposition.arguments or ():
            labels.add(argument.label)
