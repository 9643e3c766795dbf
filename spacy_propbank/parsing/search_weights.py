"""The SSN's weights as the compiled search reads them."""

import numpy as np

from ..arrays import Floats, Ints, starts
from ..derivation import history as h
from ..derivation import moves as m
from ..derivation.grammar import Grammar
from .cell import SearchWeights
from .frozen import FrozenNetwork


def lay_out(frozen: FrozenNetwork, grammar: Grammar) -> SearchWeights:
    def tensor(name: str) -> Floats:
        return frozen.floats(f"ssn.{name}")

    tables = h.feature_tables(
        *(tensor(f"{kind}_features") for kind in ("symbol", "role", "move", "class")),
        role_features=grammar.scheme.role_features,
    )
    is_label, retain = grammar.label_mask(), tensor("retain.weight")
    label_symbols, label_roles = np.nonzero(is_label)
    label_numbers = np.cumsum(is_label).reshape(is_label.shape) - 1
    emissions = np.array(frozen.description["emissions"], np.int32).reshape(-1, 3)
    emission_labels = label_numbers[emissions[:, 0], emissions[:, 1]]
    return SearchWeights(
        features=np.concatenate(tables),
        feature_offsets=starts(list(map(len, tables))),
        recall=tensor("recall.weight").T.reshape(-1, *retain.shape).copy(),
        retain=retain.T.copy(),
        move=tensor("move.weight"),
        move_bias=tensor("move.bias"),
        symbol=tensor("symbol.weight"),
        symbol_bias=tensor("symbol.bias"),
        move_symbols=_group(grammar.symbol_moves(), m.BEGIN + 1),
        roles=tensor("roles.weight")[label_roles],
        label_bias=tensor("label_bias")[label_symbols, label_roles],
        labels=np.stack([label_symbols, label_roles], 1).astype(np.int32),
        symbol_labels=_group(label_symbols, len(is_label)),
        emission=tensor("emission"),
        emission_bias=tensor("emission_bias"),
        emission_labels=emission_labels.astype(np.int32),
        label_emissions=_group(emission_labels, len(label_roles)),
        word_emissions=_group(emissions[:, 2], emissions[:, 2].max(initial=0) + 1),
        role_classes=grammar.role_classes,
        max_height=grammar.max_height,
        use_modify=grammar.scheme.modify,
    )


def _group(keys: np.ndarray, n_keys: int) -> Ints:
    """The indices of `keys`, grouped by key, in the layout that `cell.members` reads."""
    bounds = np.cumsum([n_keys + 1, *np.bincount(keys, minlength=n_keys)])
    return np.concatenate([bounds, np.argsort(keys, kind="stable")]).astype(np.int32)
