"""The `propbank_parser` component."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Optional, cast

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, Token
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..annotation import Sentence
from ..errors import PropBankError
from ..grouping import group_by_size
from ..parsing.frozen import damaged
from ..parsing.lexicon import Lexicon
from ..parsing.parser import Options
from .devices import forget_hardware, is_only_saved
from .extensions import register_extensions
from .sentences import MAX_SENTENCE_WORDS, Segments, segment, write_bounds
from .shim import NetworkShim
from .storage import has_annotation, write_sentences


class PropBankParser(TrainablePipe):
    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        scorer: Callable[..., dict[str, Any]] | None,
        options: Options,
        int8: bool,
        device: str | None,
        benepar_names: bool,
    ) -> None:
        super().__init__(vocab, model, name)
        self.scorer, self.options, self.benepar_names = scorer, options, benepar_names
        register_extensions(benepar_names=benepar_names)
        self.shim.vocab, self.shim.int8, self.shim.device = vocab, int8, device

    def __reduce__(self) -> tuple[Any, ...]:
        """Unpickling builds the component anew, which registers its attributes in that process."""
        settings = {name: getattr(self, name) for name in ("scorer", "options", "benepar_names")}
        build = partial(type(self), int8=self.shim.int8, device=self.shim.device, **settings)
        return build, (self.vocab, self.model, self.name)

    @property
    def shim(self) -> NetworkShim:
        return cast(NetworkShim, self.model.shims[0])

    @property
    def labels(self) -> tuple[str, ...]:
        """The roles. Empty until the weights are loaded, which reading this does not cause."""
        return (
            tuple(sorted(self.shim.frozen.description["labels"][1:])) if self.shim.is_loaded else ()
        )

    def parse(
        self, sentences: Sequence[Sentence], *, predicates_given: bool = False
    ) -> list[Sentence]:
        """Parse without a Doc. Given predicates are those of the sentences' propositions."""
        options = replace(self.options, predicates_given=predicates_given)
        parts = [sentence.parts(MAX_SENTENCE_WORDS) for sentence in sentences]
        parsed = iter(self.model.predict((list(chain.from_iterable(parts)), options)))
        return [Sentence.join([next(parsed) for _ in own]) for own in parts]

    def label_predicates(self, doc: Doc, predicates: Iterable[Token | int]) -> Doc:
        """Parse `doc` with a frame for each of these tokens, and for no other."""
        tokens = [each if isinstance(each, Token) else doc[int(each)] for each in predicates]
        if any(token.is_space or token.doc is not doc for token in tokens):
            raise PropBankError("A predicate must be a word of this Doc.")
        segments = segment(doc, keep_tokens=True)
        segments.name_predicates(tokens)
        self.set_annotations([doc], self._parse_segments([segments], predicates_given=True))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """With several threads, later Docs are parsed while the caller reads earlier ones."""
        parser = self.shim.parser
        n_threads, batch_words = parser.count_threads(self.options), parser.runtime.batch_words
        if n_threads == 1:
            yield from super().pipe(stream, batch_size=batch_size)
            return
        waiting: deque[tuple[list[Doc], Future[list[Segments]]]] = deque()
        n_tokens = 0
        with ThreadPoolExecutor(n_threads) as pool:
            for docs in group_by_size(stream, batch_words // 2, len):
                waiting.append((docs, pool.submit(self.predict, docs)))
                n_tokens += sum(map(len, docs))
                while len(waiting) > 1 and (
                    n_tokens > 2 * n_threads * batch_words or len(waiting) > 4 * n_threads
                ):
                    n_tokens -= sum(map(len, waiting[0][0]))
                    yield from self._annotated(*waiting.popleft())
            while waiting:
                yield from self._annotated(*waiting.popleft())

    def predict(self, docs: Iterable[Doc]) -> list[Segments]:
        return self._parse_segments([segment(doc) for doc in docs], predicates_given=False)

    def set_annotations(self, docs: Iterable[Doc], scores: Sequence[Segments]) -> None:
        for doc, segments in zip(docs, scores, strict=True):
            write_bounds(doc, segments)
            write_sentences(doc, segments.sentences)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from the references' own words and sentences."""
        validate_examples(examples, "PropBankParser.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if docs := [example.reference for example in examples if len(example.reference)]:
            loss, backprop = self.model.begin_update((docs, drop))
            backprop(1.0)
            losses[self.name] += float(loss)
            if sgd:
                self.finish_update(sgd)
        return losses

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Optional[Language] = None,  # noqa: UP045 (spaCy checks this signature)
        fine_tune: bool = False,
        teacher: Optional[str] = None,  # noqa: UP045
        copy_teacher: bool = False,
        lexicon: Optional[Callable[[], Lexicon]] = None,  # noqa: UP045
    ) -> None:
        """Build a new network for the gold examples.

        fine_tune: Keep the present weights, packaged or loaded, instead, and rehearse with them.
        teacher: A pipeline to learn from, which also labels what the examples leave open.
        copy_teacher: Start from the teacher's weights instead, to be pruned.
        lexicon: The rolesets to start from.
        """
        validate_get_examples(get_examples, "PropBankParser.initialize")
        docs = [example.reference for example in get_examples()]
        if len(docs) == 1 and not has_annotation(docs[0]):
            return  # a bare nlp.initialize(), which passes one made-up Doc
        if nlp is not None:
            forget_hardware(nlp)
        self.shim.learner.initialize(
            docs, fine_tune=fine_tune, teacher=teacher, copy_teacher=copy_teacher, lexicon=lexicon
        )

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "PropBankParser":
        with _reporting_damage():
            return super().from_bytes(bytes_data, exclude=exclude)

    def from_disk(self, path: Any, *, exclude: Iterable[str] = ()) -> "PropBankParser":
        if self.shim.device and is_only_saved(self.shim.device, Path(path)):
            self.shim.device = None
        with _reporting_damage():
            return super().from_disk(path, exclude=exclude)

    def _annotated(self, docs: list[Doc], prediction: Future[list[Segments]]) -> list[Doc]:
        try:
            self.set_annotations(docs, prediction.result())
        except Exception as error:
            self.get_error_handler()(self.name, self, docs, error)
            return []
        return docs

    def _parse_segments(self, docs: list[Segments], *, predicates_given: bool) -> list[Segments]:
        sentences = [sentence for segments in docs for sentence in segments.readings()]
        parsed = iter(self.parse(sentences, predicates_given=predicates_given))
        for segments in docs:
            segments.annotate(parsed)
        return docs


def find_parser(nlp: Language) -> PropBankParser:
    for _, component in nlp.pipeline:
        if isinstance(component, PropBankParser):
            return component
    raise PropBankError(f"The pipeline {nlp.path or ''} has no propbank_parser component.")


@contextmanager
def _reporting_damage() -> Iterator[None]:
    """thinc unpacks its own envelope around the weights, and says little when that is cut."""
    try:
        yield
    except PropBankError:
        raise
    except ValueError as error:
        raise damaged(error) from error
