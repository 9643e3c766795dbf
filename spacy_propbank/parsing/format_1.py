"""The migration of model format 1, which held no programs, and no calibration of senses."""

from typing import Any

_EMBED = """
h = take encoder.pieces pieces
h = add_taken h encoder.shapes shapes
x = take encoder.positions positions
h = add_and_normalize h x encoder.norm.weight encoder.norm.bias {epsilon}
"""
_LAYER = """
x = linear h {layer}.attention_in.weight {layer}.attention_in.bias
x = attend x windows {head_width}
x = linear x {layer}.attention_out.weight {layer}.attention_out.bias
h = add_and_normalize h x {layer}.attention_norm.weight {layer}.attention_norm.bias {epsilon}
x = linear h {layer}.inner.weight {layer}.inner.bias
x = gelu x
x = linear x {layer}.outer.weight {layer}.outer.bias
h = add_and_normalize h x {layer}.outer_norm.weight {layer}.outer_norm.bias {epsilon}
"""
_READ = """
words = take h rows
views = linear words ssn.read_words.weight ssn.read_words.bias
"""
_FIND_PREDICATES = """
x = linear words linker.predicate_hidden.weight linker.predicate_hidden.bias
x = add_taken x linker.word_classes classes
x = relu x
logits = linear x linker.predicate_output.weight linker.predicate_output.bias
"""
_PAIR = """
p = take words predicate_words
x = take linker.traits senses
x = take_bag linker.roleset_traits x
v = add_taken x linker.rolesets senses
x = linear p linker.read_sense.weight linker.read_sense.bias
sense_logits = score_choices x v senses
x = mix_choices sense_logits v
x = linear x linker.add_sense.weight linker.add_sense.bias
p = add p x
x = linear words linker.span_words.weight linker.span_words.bias
s = take_by_slot x span_words 4
s = add_taken s linker.symbols symbols
s = add_taken s linker.parent_symbols parent_symbols
x = linear p linker.predicate_factor.weight linker.predicate_factor.bias
y = linear s linker.span_factor.weight linker.span_factor.bias
h = multiply_taken x pair_predicates y pair_spans
h = add_taken h s pair_spans
x = linear p linker.predicate_term.weight linker.predicate_term.bias
h = add_taken h x pair_predicates
x = linear s linker.ancestor_term.weight
h = add_taken h x pair_ancestors
h = add_taken h linker.paths paths
h = relu h
"""
_ROUND = """
x = take_max h groups
x = linear x linker.rivals.{index}.weight
y = linear h linker.own.{index}.weight linker.own.{index}.bias
x = add_taken y x pair_predicates
x = relu x
h = add h x
"""
_LABEL = "label_logits = linear h linker.label.weight linker.label.bias"


_SENSE_CURVE = [
    [0.0, 0.4246, 0.6056, 0.8157, 0.9632, 0.9984, 1.0],
    [0.0625, 0.4118, 0.5462, 0.6409, 0.8478, 0.9694, 0.9979],
]
"""What `calibrate` fits for the model that was packaged in this format, on EWT's dev set."""


def migrate(description: dict[str, Any]) -> dict[str, Any]:
    return description | {"programs": _programs(description), "sense_curve": _SENSE_CURVE}


def _programs(description: dict[str, Any]) -> dict[str, str]:
    if description["encoder_kind"] != "transformer":
        return {}
    encoder, sizes = description["encoder"], description["sizes"]
    numbers = {"epsilon": encoder["epsilon"], "head_width": encoder["width"] // encoder["n_heads"]}
    layers = (f"encoder.layers.{index}" for index in range(encoder["n_layers"]))
    read = _EMBED.format(**numbers)
    read += "".join(_LAYER.format(layer=layer, **numbers) for layer in layers) + _READ
    if not sizes["linker_width"]:
        return {"read": f"{read}return words views"}
    rounds = "".join(_ROUND.format(index=index) for index in range(sizes["linker_depth"]))
    return {
        "read": f"{read}{_FIND_PREDICATES}return words views logits",
        "link": f"{_PAIR}{rounds}{_LABEL}\nreturn sense_logits label_logits",
    }
