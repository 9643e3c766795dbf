"""The factory and its architectures. Every spacy.blank imports this, so the rest loads late."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.util import registry
from thinc.api import Model

from ..annotation.augment import SPLIT_ROLES


@Language.factory(
    "propbank_parser",
    assigns=["token.is_sent_start", "doc._.srl_frames", "doc._.srl_spans", "span._.tree"],
    default_config={
        "model": {"@architectures": "spacy_propbank.Parser.v1"},
        "scorer": {"@scorers": "spacy_propbank.Scorer.v1"},
        "beam_width": 1,
        "branching": 10,
        "verbs_only": False,
        "int8": True,
        "n_threads": None,
        "device": None,
        "benepar_names": True,
    },
    default_score_weights={
        "tree_tag_acc": 0.0,
        "tree_f": 0.4,
        "role_tree_f": 0.0,
        "predicates_f": 0.0,
        "rolesets_f": 0.1,
        "roles_f": 0.5,
    },
)
def make_propbank_parser(
    nlp: Language,
    name: str,
    model: Model,
    scorer: Callable | None,
    beam_width: int,
    branching: int,
    verbs_only: bool,
    int8: bool,
    n_threads: int | None,
    device: str | None,
    benepar_names: bool,
) -> Any:
    from ..parsing.parser import Options
    from .component import PropBankParser

    options = Options(
        beam_width=beam_width, branching=branching, verbs_only=verbs_only, n_threads=n_threads
    )
    return PropBankParser(
        nlp.vocab,
        model,
        name,
        scorer=scorer,
        options=options,
        int8=int8,
        device=device,
        benepar_names=benepar_names,
    )


@registry.architectures("spacy_propbank.Parser.v1")
def build_parser(
    *,
    encoder: str | Model | None = "sentence-transformers/all-MiniLM-L6-v2",
    n_layers: int | None = None,
    encoder_rate: float = 0.05,
    encoder_share: float = 1.0,
    pruning_steps: int = 1000,
    word_width: int = 64,
    min_word_count: int = 5,
    hidden_width: int = 256,
    memory_width: int = 64,
    linker_width: int = 192,
    linker_depth: int = 1,
    augmented_labels: bool = True,
    split_roles: list[str] = list(SPLIT_ROLES),  # noqa: B006 (a config shows its defaults)
    role_features: bool = True,
    wide_history: bool = True,
    modify: bool = False,
    min_chain_count: int = 0,
    min_label_count: int = 3,
) -> Model:
    """How `initialize` builds a new network. Loaded weights describe their own."""
    from ..derivation.grammar import Scheme
    from ..network.sizes import Sizes
    from ..training.recipe import Pruning, Recipe
    from .shim import wrap

    sizes = Sizes(
        hidden_width=hidden_width,
        memory_width=memory_width,
        linker_width=linker_width,
        linker_depth=linker_depth,
    )
    scheme = Scheme(
        augmented_labels=augmented_labels,
        split_roles=split_roles,
        role_features=role_features,
        wide_history=wide_history,
        modify=modify,
        min_chain_count=min_chain_count,
        min_label_count=min_label_count,
    )
    pruning = Pruning(encoder_share, pruning_steps)
    return wrap(
        Recipe(encoder, n_layers, encoder_rate, pruning, word_width, min_word_count, sizes, scheme)
    )


@registry.scorers("spacy_propbank.Scorer.v1")
def make_scorer() -> Callable[..., dict[str, Any]]:
    from .scorer import score_examples

    return score_examples
