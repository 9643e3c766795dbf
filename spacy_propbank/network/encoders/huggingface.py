"""Pretrained encoders from Hugging Face. This is the one place that needs `transformers`."""

import json
from collections.abc import Sequence
from types import ModuleType
from typing import Any

import torch
from torch import Tensor

from ...errors import ModelError, needing_extra
from ...parsing.pieces import N_SHAPES, WINDOW, Window
from ..operations import table, take, to_tensor
from .transformer import PieceEncoder, Transformer, pack

# The architectures that `Transformer` reproduces, with the number of their first position.
_FIRST_POSITIONS = {"bert": 0, "roberta": 2, "xlm-roberta": 2}
_LAYER_NAMES = {
    "attention_in": ["attention.self.query", "attention.self.key", "attention.self.value"],
    "attention_out": ["attention.output.dense"],
    "attention_norm": ["attention.output.LayerNorm"],
    "inner": ["intermediate.dense"],
    "outer": ["output.dense"],
    "outer_norm": ["output.LayerNorm"],
}


class HuggingFaceEncoder(PieceEncoder):
    """Any other architecture, run by `transformers`."""

    kind = "huggingface"

    def __init__(self, *, splitter: dict[str, Any], config: dict[str, Any]) -> None:
        super().__init__(splitter)
        library = _transformers()
        settings = library.AutoConfig.for_model(**config)
        self.model = library.AutoModel.from_config(settings, trust_remote_code=False).float()
        self.width = self.model.config.hidden_size
        self.shapes = table(N_SHAPES, self.model.get_input_embeddings().embedding_dim)
        self._config = config

    def to_dict(self) -> dict[str, Any]:
        return {"splitter": self.splitter.settings, "config": self._config}

    def forward(self, prepared: Sequence[list[Window]]) -> Tensor:
        grid, rows = pack([window for windows in prepared for window in windows], share_lines=False)
        pieces, shapes, _, owners = to_tensor(grid, self.shapes)
        embedded = self.model.get_input_embeddings()(pieces) + take(self.shapes, shapes)
        output = self.model(inputs_embeds=embedded, attention_mask=(owners > 0).long())
        return take(output.last_hidden_state.flatten(0, 1), to_tensor(rows, self.shapes))


def load_pretrained(name: str, n_layers: int | None = None) -> PieceEncoder:
    """The encoder at a hub name or in a folder, or its first `n_layers` layers."""
    library = _transformers()
    settings = library.AutoConfig.from_pretrained(name)
    if n_layers is not None:
        if not 0 < n_layers <= settings.num_hidden_layers:
            raise ModelError(f"n_layers must be from 1 to {settings.num_hidden_layers} for {name}.")
        settings.num_hidden_layers = n_layers
        if getattr(settings, "layer_types", None):
            settings.layer_types = settings.layer_types[:n_layers]
    model = library.AutoModel.from_pretrained(name, config=settings).float()
    tokenizer = library.AutoTokenizer.from_pretrained(name)
    if not tokenizer.is_fast or None in (tokenizer.cls_token_id, tokenizer.sep_token_id):
        raise ModelError(
            f"{name} needs a fast tokenizer that marks where a sentence starts and ends."
        )
    splitter = {
        "tokenizer": tokenizer.backend_tokenizer.to_str(),
        "first": tokenizer.cls_token_id,
        "last": tokenizer.sep_token_id,
        "unknown": tokenizer.unk_token_id or 0,
    }
    if model.config.model_type in _FIRST_POSITIONS and model.config.hidden_act == "gelu":
        return _convert(model, splitter)
    config = json.loads(model.config.to_json_string(use_diff=False))
    config.pop("_name_or_path", None)
    encoder = HuggingFaceEncoder(splitter=splitter, config=config)
    encoder.model.load_state_dict(model.state_dict())
    return encoder


def _convert(model: Any, splitter: dict[str, Any]) -> Transformer:
    config, source = model.config, model.state_dict()
    encoder = Transformer(
        splitter=splitter,
        n_pieces=config.vocab_size,
        n_layers=config.num_hidden_layers,
        n_heads=config.num_attention_heads,
        width=config.hidden_size,
        inner_width=config.intermediate_size,
        epsilon=config.layer_norm_eps,
    )
    positions = source["embeddings.position_embeddings.weight"]
    positions = positions[_FIRST_POSITIONS[config.model_type] :][:WINDOW]
    if len(positions) < WINDOW:
        raise ModelError(f"An encoder must take {WINDOW} pieces, and this takes {len(positions)}.")
    weights = {
        "pieces": source["embeddings.word_embeddings.weight"],
        "positions": positions + source["embeddings.token_type_embeddings.weight"][0],
        "shapes": encoder.shapes,
    }
    for part in ("weight", "bias"):
        weights[f"norm.{part}"] = source[f"embeddings.LayerNorm.{part}"]
        for layer in range(config.num_hidden_layers):
            for ours, theirs in _LAYER_NAMES.items():
                parts = [source[f"encoder.layer.{layer}.{name}.{part}"] for name in theirs]
                weights[f"layers.{layer}.{ours}.{part}"] = torch.cat(parts)
    encoder.load_state_dict(weights)
    return encoder


def _transformers() -> ModuleType:
    with needing_extra("This encoder"):
        import transformers
    return transformers
