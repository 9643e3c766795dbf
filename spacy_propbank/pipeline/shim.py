"""A network's weights inside a thinc Model, in whichever form is needed."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property, partial
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, Shim

from ..errors import ModelError, needing_extra
from ..parsing.frozen import FrozenNetwork
from ..parsing.int8.runtime import Int8Runtime
from ..parsing.parser import Parser
from .devices import default_device

if TYPE_CHECKING:
    from ..network.network import Network
    from ..training.learner import Learner
    from ..training.recipe import Recipe

PACKAGED_WEIGHTS = files("spacy_propbank") / "model" / "weights.safetensors"


def wrap(recipe: "Recipe") -> Model:
    layers = [recipe.encoder] if isinstance(recipe.encoder, Model) else []
    return Model("propbank_parser", _forward, layers=layers, shims=[NetworkShim(recipe)])


def _forward(model: Model, inputs: Any, is_train: bool) -> tuple[Any, Callable[..., Any]]:
    return model.shims[0](inputs, is_train)


class NetworkShim(Shim):
    """Holds the weights that were loaded or initialized, or else the packaged ones.

    They are frozen, or a torch network, or both: each form is made from the other when first
    asked for. Predicting takes (sentences, options) to parsed sentences. Updating takes
    (gold Docs, dropout) to the loss, and is the learner's work.
    """

    _frozen: FrozenNetwork | None
    _network: "Network | None"
    _parser: Parser | None

    def __init__(self, recipe: "Recipe") -> None:
        super().__init__(None)
        self.recipe = recipe
        # The component sets these three. They are not saved with the weights.
        self.vocab = Vocab()
        self.int8 = True
        self.device: str | None = None
        # spacy.require_gpu() holds for one thread, and the first call may come from another.
        self._creator: int | None = threading.get_ident()
        self._creators_device = default_device()
        self._lock = threading.RLock()
        self._hold(is_packaged=True)

    def use(self, network: "Network") -> None:
        """Hold `network` from now on. Call this again whenever its weights have changed."""
        self._hold(network=network)

    @property
    def is_loaded(self) -> bool:
        return self._frozen is not None or self._network is not None

    @property
    def frozen(self) -> FrozenNetwork:
        with self._lock:
            if self._frozen is None and self._network is not None:
                from ..network.export import freeze

                self._frozen = freeze(self._network)
            if self._frozen is None:
                self._frozen = FrozenNetwork.from_bytes(self._packaged_bytes())
            return self._frozen

    @property
    def network(self) -> "Network":
        """On the component's device."""
        with self._lock:
            if self._network is None:
                self._network = self.thaw(self.frozen)
            return self._network

    @property
    def parser(self) -> Parser:
        with self._lock:
            if self._parser is None and (purpose := self._use_of_torch()):
                with needing_extra(purpose):
                    from ..network.runtime import TorchRuntime
                self._parser = Parser(TorchRuntime(self.network))
            if self._parser is None:
                self._parser = Parser(Int8Runtime(self.frozen))
            return self._parser

    @cached_property
    def learner(self) -> "Learner":
        return self.recipe.make_learner(self)

    def thaw(self, frozen: FrozenNetwork) -> "Network":
        """A new torch network with these weights, on the component's device."""
        with needing_extra("The torch network"):
            from ..network.export import ENCODERS, thaw
            from .tok2vec import Tok2VecEncoder
        encoders = dict(ENCODERS)
        if isinstance(self.recipe.encoder, Model):
            encoders["tok2vec"] = partial(Tok2VecEncoder, self.recipe.encoder, self.vocab)
        return thaw(frozen, encoders).place(self.device_name)

    @property
    def device_name(self) -> str:
        inherited = None if threading.get_ident() == self._creator else self._creators_device
        return self.device or default_device() or inherited or "cpu"

    def move_to(self, device: str) -> None:
        self.device = device
        self._hold(self.frozen, is_packaged=self._is_packaged)

    def __call__(self, inputs: Any, is_train: bool) -> tuple[Any, Callable[..., Any]]:
        if not is_train:
            return self.parser(*inputs), lambda _: None
        with self._lock:  # `pipe` may be parsing ahead, and must not freeze a half-changed network
            return self.learner.learn(*inputs)

    def finish_update(self, optimizer: Optimizer) -> None:
        with self._lock:
            self.learner.step(optimizer)

    @contextmanager
    def use_params(self, params: Any) -> Iterator[None]:
        with self.learner.averaged() if (self.id, "network") in params else nullcontext():
            yield

    def to_device(self, device_type: str, device_id: int) -> None:
        self.move_to("cpu" if device_type == "cpu" else f"cuda:{device_id}")

    def to_bytes(self) -> bytes:
        return self._packaged_bytes() if self._is_packaged else self.frozen.to_bytes()

    def from_bytes(self, data: bytes) -> "NetworkShim":
        self._hold(FrozenNetwork.from_bytes(data))
        return self

    def __getstate__(self) -> tuple[Any, ...]:
        frozen = None if self._is_packaged else self.frozen
        return self.recipe, self.vocab, self.int8, self.device, self._creators_device, frozen

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        NetworkShim.__init__(self, state[0])
        _, self.vocab, self.int8, self.device, self._creators_device, frozen = state
        self._creator = None
        self._hold(frozen, is_packaged=frozen is None)

    def _hold(
        self,
        frozen: FrozenNetwork | None = None,
        network: "Network | None" = None,
        *,
        is_packaged: bool = False,
    ) -> None:
        self._frozen, self._network, self._is_packaged = frozen, network, is_packaged
        self._parser = None

    def _use_of_torch(self) -> str | None:
        """What parsing needs torch for, if anything."""
        if self.device_name != "cpu":
            return f'The device "{self.device_name}"'
        if not self.int8:
            return "int8 = false"
        if not self.frozen.description["programs"]:
            return "An encoder that is not of BERT's or RoBERTa's architecture"
        return None

    def _packaged_bytes(self) -> bytes:
        if self.vocab.lang != "en":
            raise ModelError(
                f"The packaged model is for English, and this pipeline's language is "
                f'"{self.vocab.lang}". Use spacy.blank("en"), or train a model for that language.'
            )
        return PACKAGED_WEIGHTS.read_bytes()
