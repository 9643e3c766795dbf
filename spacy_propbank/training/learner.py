"""The component's training: from gold Docs and thinc's optimizer to the trainer's steps."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from spacy.tokens import Doc
from spacy.util import load_model
from thinc.api import NumpyOps, Optimizer
from torch import Tensor

from ..annotation import Sentence
from ..errors import AnnotationError, ModelError
from ..network.encoders.base import Encoder
from ..network.encoders.huggingface import load_pretrained
from ..network.encoders.vocabulary import Vocabulary
from ..network.network import Network
from ..parsing.lexicon import Lexicon
from ..pipeline.component import find_parser
from ..pipeline.shim import NetworkShim
from ..pipeline.storage import make_doc, read_sentences
from ..pipeline.tok2vec import Tok2VecEncoder
from .induction import induce_network, student_of
from .lessons import Lesson
from .rehearsal import Rehearsal
from .trainer import Trainer


class Learner:
    """Trains whichever network the shim holds, and tells the shim when that has changed."""

    def __init__(self, shim: NetworkShim) -> None:
        self._shim = shim
        self.rehearsal: Rehearsal | None = None
        self._teacher: Network | None = None
        self._trainer: Trainer | None = None
        self._resting: Optimizer | None = None
        self._is_averaged = False
        self._lessons: WeakKeyDictionary[Doc, list[Lesson]] = WeakKeyDictionary()

    @property
    def trainer(self) -> Trainer:
        network, recipe = self._shim.network, self._shim.recipe
        if self._trainer is None or self._trainer.network is not network:
            teacher = self._teacher and self._teacher.place(self._shim.device_name)
            self._trainer = Trainer(network, recipe.encoder_rate, recipe.pruning, teacher)
            self._lessons.clear()
        return self._trainer

    def initialize(
        self,
        docs: Sequence[Doc],
        *,
        fine_tune: bool,
        teacher: str | None,
        copy_teacher: bool,
        lexicon: Callable[[], Lexicon] | None,
    ) -> None:
        """See `PropBankParser.initialize`."""
        shim, recipe = self._shim, self._shim.recipe
        self.rehearsal = self._teacher = None
        if teacher is not None:
            theirs = find_parser(load_model(teacher)).shim
            self._teacher = theirs.network
            if copy_teacher:
                shim.use(shim.thaw(theirs.frozen))
            else:
                encoder = self._new_encoder([sentence for sentence, _ in read_sentences(docs[0])])
                shim.use(student_of(self._teacher, encoder, recipe.sizes).place(shim.device_name))
            return
        if copy_teacher:
            raise ModelError("copy_teacher is set, but no teacher is named.")
        sentences = [sentence for doc in dict.fromkeys(docs) for sentence, _ in read_sentences(doc)]
        if not any(sentence.tree for sentence in sentences):
            raise AnnotationError("The training data has no gold tree.")
        if fine_tune:
            self.rehearsal = Rehearsal(shim.thaw(shim.frozen))
        else:
            encoder, known = self._new_encoder(sentences), lexicon() if lexicon else Lexicon()
            network = induce_network(sentences, encoder, known, recipe.scheme, recipe.sizes)
            shim.use(network.place(shim.device_name))

    def learn(self, docs: Sequence[Doc], dropout: float) -> tuple[Tensor, Callable[[float], None]]:
        """The loss, and the function that adds its gradient."""
        trainer = self.trainer
        self._shim.use(trainer.network)
        if new := {doc: read_sentences(doc) for doc in docs if doc not in self._lessons}:
            sentences = [sentence for each in new.values() for sentence, _ in each]
            lessons = iter(
                trainer.study(self.rehearsal(sentences) if self.rehearsal else sentences)
            )
            self._lessons.update({doc: [next(lessons) for _ in each] for doc, each in new.items()})
        loss = trainer.loss([lesson for doc in docs for lesson in self._lessons[doc]], dropout)
        return loss.detach(), lambda scale: (loss * scale).backward()

    def step(self, optimizer: Optimizer) -> None:
        """Step at the settings of the config's optimizer."""
        if optimizer.learn_rate == 0 and self._resting is optimizer:
            raise ModelError(
                "The learning rate stays at 0, so nothing is learnt. If its schedule warms up, "
                "call optimizer.step_schedules() after each update. If it has run out, raise "
                "total_steps."
            )
        self._resting = optimizer if optimizer.learn_rate == 0 else None
        trainer = self.trainer
        trainer.step(
            rate=optimizer.learn_rate,
            betas=(optimizer.b1, optimizer.b2),
            epsilon=optimizer.eps,
            decay=optimizer.L2,
            clip=optimizer.grad_clip,
        )
        self._shim.use(trainer.network)
        if optimizer.averages is not None:
            trainer.update_averages()
            # The trainer keeps the averages. This entry makes spaCy ask for them.
            optimizer.averages[self._shim.id, "network"] = NumpyOps().alloc1f(0)

    @contextmanager
    def averaged(self) -> Iterator[None]:
        """Within, the weights are their averages over the last steps."""
        if self._is_averaged:
            yield
            return
        self._swap_averages()
        try:
            yield
        finally:
            self._swap_averages()

    def _swap_averages(self) -> None:
        self.trainer.swap_averages()
        self._shim.use(self.trainer.network)
        self._is_averaged = not self._is_averaged

    def _new_encoder(self, sentences: Sequence[Sentence]) -> Encoder:
        recipe, vocab = self._shim.recipe, self._shim.vocab
        if isinstance(recipe.encoder, str):
            return load_pretrained(recipe.encoder, recipe.n_layers)
        if recipe.encoder is None:
            return Vocabulary.induce(
                sentences, width=recipe.word_width, min_count=recipe.min_word_count
            )
        recipe.encoder.initialize(X=[make_doc(vocab, sentences[:10], annotate=False)])
        return Tok2VecEncoder(recipe.encoder, vocab, width=recipe.encoder.get_dim("nO"))
