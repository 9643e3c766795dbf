"""The torch network inside a thinc Model."""

import os
import threading
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import torch
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, Shim, get_torch_default_device

from ..annotation import Sentence
from ..derivation.grammar import Scheme
from ..errors import ModelError
from ..network.encoders.base import Encoder
from ..network.encoders.huggingface import load_pretrained
from ..network.encoders.vocabulary import Vocabulary
from ..network.network import Network, Sizes
from ..network.parser import Parser
from ..network.pruning import Pruning
from ..network.rehearsal import Rehearsal
from ..network.trainer import Study, Trainer
from ..network.weights import ENCODERS, network_from_bytes, network_to_bytes
from .storage import make_doc, read_sentences
from .tok2vec import Tok2VecEncoder

PACKAGED_WEIGHTS = files("spacy_propbank") / "model" / "weights.safetensors"

_loading = threading.RLock()

if hasattr(os, "register_at_fork"):
    # torch's thread pool does not survive a fork: a child that used it would hang.
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))


class Recipe(NamedTuple):
    """The arguments of the architecture."""

    encoder: str | Model | None
    n_layers: int | None
    encoder_rate: float
    pruning: Pruning
    word_width: int
    min_word_count: int
    sizes: Sizes
    scheme: Scheme


def wrap(recipe: Recipe) -> Model:
    layers = [recipe.encoder] if isinstance(recipe.encoder, Model) else []
    return Model("propbank_parser", _forward, layers=layers, shims=[NetworkShim(recipe)])


def _forward(model: Model, inputs: Any, is_train: bool) -> tuple[Any, Callable[..., Any]]:
    return model.shims[0](inputs, is_train)


class NetworkShim(Shim):
    """Holds a network: the one that was loaded or initialized, or else the packaged one.

    Predicting takes (sentences, options) to parsed sentences. Updating takes (gold Docs, dropout)
    to the loss.
    """

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(None)
        self.recipe = recipe
        # The component sets these three. They are not saved with the weights.
        self.vocab = Vocab()
        self.int8 = True
        self.device: str | None = None

        self.rehearsal: Rehearsal | None = None
        self.use(None)

    def use(self, network: Network | None, teacher: Network | None = None) -> None:
        """Hold `network` from now on, and learn from `teacher` too. None is the packaged one."""
        self._network, self._teacher = network, teacher
        self._is_packaged = network is None
        self._parser: Parser | None = None
        self._trainer: Trainer | None = None
        self._resting: Optimizer | None = None
        self._studies: WeakKeyDictionary[Doc, list[Study]] = WeakKeyDictionary()

    @property
    def is_loaded(self) -> bool:
        return self._network is not None

    @property
    def network(self) -> Network:
        with _loading:
            if self._network is None:
                self._network = network_from_bytes(self._packaged_bytes())
            return self._network

    @property
    def parser(self) -> Parser:
        with _loading:
            if self._parser is None:
                self._parser = Parser(self._placed(self.network), int8=self.int8)
            return self._parser

    @property
    def trainer(self) -> Trainer:
        if self._trainer is None:
            teacher = self._teacher and self._placed(self._teacher)
            network, recipe = self._placed(self.network), self.recipe
            self._trainer = Trainer(network, recipe.encoder_rate, recipe.pruning, teacher)
        return self._trainer

    def rehearse(self) -> None:
        """Keep a copy of the network as it is now, to fill the gaps in partial gold."""
        self.rehearsal = Rehearsal(self.copy_of(self.network))

    def copy_of(self, network: Network) -> Network:
        return self._read(network_to_bytes(network))

    def new_encoder(self, sentences: Sequence[Sentence]) -> Encoder:
        recipe = self.recipe
        if isinstance(recipe.encoder, str):
            return load_pretrained(recipe.encoder, recipe.n_layers)
        if recipe.encoder is None:
            return Vocabulary.induce(
                sentences, width=recipe.word_width, min_count=recipe.min_word_count
            )
        recipe.encoder.initialize(X=[make_doc(self.vocab, sentences[:10], annotate=False)])
        return Tok2VecEncoder(recipe.encoder, self.vocab, width=recipe.encoder.get_dim("nO"))

    def __call__(self, inputs: Any, is_train: bool) -> tuple[Any, Callable[..., Any]]:
        if is_train:
            return self._learn(*inputs)
        return self.parser(*inputs), lambda _: None

    def finish_update(self, optimizer: Optimizer) -> None:
        """Step at the settings of the config's optimizer."""
        if optimizer.learn_rate == 0 and self._resting is optimizer:
            raise ModelError(
                "The learning rate stays at 0, so nothing is learnt. If its schedule warms up, "
                "call optimizer.step_schedules() after each update. If it has run out, raise "
                "total_steps."
            )
        self._resting = optimizer if optimizer.learn_rate == 0 else None
        self._is_packaged, self._parser = False, None
        self.trainer.step(
            rate=optimizer.learn_rate,
            betas=(optimizer.b1, optimizer.b2),
            epsilon=optimizer.eps,
            decay=optimizer.L2,
            clip=optimizer.grad_clip,
        )

    def to_device(self, device_type: str, device_id: int) -> None:
        self.device = "cpu" if device_type == "cpu" else f"cuda:{device_id}"
        self._parser = self._trainer = None

    def to_bytes(self) -> bytes:
        return self._packaged_bytes() if self._is_packaged else network_to_bytes(self.network)

    def from_bytes(self, data: bytes) -> "NetworkShim":
        self.use(self._read(data), self._teacher)
        return self

    def _read(self, data: bytes) -> Network:
        encoders = dict(ENCODERS)
        if isinstance(self.recipe.encoder, Model):
            encoders["tok2vec"] = partial(Tok2VecEncoder, self.recipe.encoder, self.vocab)
        return network_from_bytes(data, encoders)

    def __getstate__(self) -> tuple[Any, ...]:
        weights = None if self._is_packaged else self.to_bytes()
        return self.recipe, self.vocab, self.int8, self.device, weights

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        NetworkShim.__init__(self, state[0])
        _, self.vocab, self.int8, self.device, weights = state
        if weights is not None:
            self.from_bytes(weights)

    def _learn(
        self, docs: Sequence[Doc], dropout: float
    ) -> tuple[torch.Tensor, Callable[..., Any]]:
        self._is_packaged, self._parser = False, None
        new = {doc: read_sentences(doc) for doc in docs if doc not in self._studies}
        if new:
            sentences = [sentence for each in new.values() for sentence, _ in each]
            studies = iter(
                self.trainer.study(self.rehearsal(sentences) if self.rehearsal else sentences)
            )
            self._studies.update({doc: [next(studies) for _ in each] for doc, each in new.items()})
        loss = self.trainer.loss([study for doc in docs for study in self._studies[doc]], dropout)
        return loss.detach(), lambda scale: (loss * scale).backward()

    def _placed(self, network: Network) -> Network:
        try:
            device = torch.device(self.device or get_torch_default_device())
        except RuntimeError:
            raise ModelError(f'"{self.device}" is not a device, such as cpu or cuda:0.') from None
        if device.type == "cuda" and not torch.cuda.is_available():
            raise ModelError(f'The device is "{device}", but torch sees no GPU.')
        return network.to(device)

    def _packaged_bytes(self) -> bytes:
        if self.vocab.lang != "en":
            raise ModelError(
                f"The packaged model is for English, and this pipeline's language is "
                f'"{self.vocab.lang}". Use spacy.blank("en"), or train a model for that language.'
            )
        return PACKAGED_WEIGHTS.read_bytes()
