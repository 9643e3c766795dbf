"""A whole network as one safetensors file: no pickle, and nothing to fetch."""

import json
import zlib
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy
from torch import nn
from torch.overrides import TorchFunctionMode

from ..derivation.grammar import Grammar
from ..errors import ModelError
from ..numbering import Numbering
from .encoders.base import Encoder
from .encoders.huggingface import HuggingFaceEncoder
from .encoders.transformer import Transformer
from .encoders.vocabulary import Vocabulary
from .linker.lexicon import Lexicon
from .network import Network, Sizes
from .operations import to_array
from .quantize import quantize, quantize_to_nibbles, restore

FORMAT_VERSION = 1
ENCODERS: Mapping[str, Callable[..., Encoder]] = {
    encoder.kind: encoder for encoder in (Transformer, HuggingFaceEncoder, Vocabulary)
}

_MIN_QUANTIZED = 40_000
"""A smaller tensor stays in float32, which costs little."""
_SCALES = ":scales"


def network_to_bytes(network: Network, *, packed: bool = False) -> bytes:
    """Exact by default. If `packed`, large matrices take 8 bits a value, and word pieces 4."""
    arrays = {}
    for name, tensor in network.state_dict().items():
        arrays[name] = array = to_array(tensor)
        if packed and array.ndim == 2 and array.size >= _MIN_QUANTIZED:
            shrink = quantize_to_nibbles if name == "encoder.pieces" else quantize
            arrays[name], arrays[name + _SCALES] = shrink(array)
    description = {
        "encoder_kind": network.encoder.kind,
        "encoder": network.encoder.to_dict(),
        "sizes": asdict(network.sizes),
        "grammar": network.grammar.to_dict(),
        "lexicon": network.lexicon.to_dict(),
        "labels": network.labels.items,
        "emissions": network.ssn.emissions.tolist(),
    }
    arrays["description"] = np.frombuffer(zlib.compress(json.dumps(description).encode()), np.uint8)
    arrays["format_version"] = np.array([FORMAT_VERSION], np.int64)
    arrays["checksum"] = np.array([_checksum(arrays)], np.int64)
    return safetensors.numpy.save(arrays)


def network_from_bytes(
    data: bytes, encoders: Mapping[str, Callable[..., Encoder]] = ENCODERS
) -> Network:
    arrays = _read_arrays(data)
    description = json.loads(zlib.decompress(arrays.pop("description").tobytes()))
    if description["encoder_kind"] not in encoders:
        raise ModelError("These weights were trained with a tok2vec, and the config has none.")
    with _Uninitialized():
        network = Network(
            encoders[description["encoder_kind"]](**description["encoder"]),
            grammar=Grammar.from_dict(description["grammar"]),
            lexicon=Lexicon.from_dict(description["lexicon"]),
            labels=Numbering(description["labels"]),
            emissions=description["emissions"],
            sizes=Sizes(**description["sizes"]),
        )
    for name, tensor in network.state_dict().items():
        array = arrays.pop(name)
        scales = arrays.pop(name + _SCALES, None)
        if scales is None:
            tensor.numpy()[...] = array
        else:
            restore(array, scales, tensor.numpy())
    return network.eval()


class _Uninitialized(TorchFunctionMode):
    """Modules made within get no values: that saves time, and a user's random numbers."""

    def __torch_function__(
        self, function: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if function in (nn.init.kaiming_uniform_, nn.init.uniform_, nn.init.normal_):
            return kwargs["tensor"]
        return function(*args, **(kwargs or {}))


def damaged(cause: object) -> ModelError:
    return ModelError(
        f"The propbank_parser weights are damaged ({cause}). Copy the pipeline again or, for the "
        "packaged model, reinstall spacy-propbank."
    )


def _read_arrays(data: bytes) -> dict[str, np.ndarray]:
    try:
        arrays = safetensors.numpy.load(data)
        version = int(arrays["format_version"][0])
        if version != FORMAT_VERSION:
            raise ModelError(
                f"The propbank_parser weights have format version {version}, and this release "
                f"reads version {FORMAT_VERSION}. Upgrade spacy-propbank."
            )
        checksum = arrays.pop("checksum")[0]
    except (safetensors.SafetensorError, KeyError) as error:
        raise damaged(error) from None
    if checksum != _checksum(arrays):
        raise damaged("the checksum differs")
    return arrays


def _checksum(arrays: Mapping[str, np.ndarray]) -> int:
    checksum = 0
    for name in sorted(arrays):
        checksum = zlib.crc32(arrays[name].ravel().data, zlib.crc32(name.encode(), checksum))
    return checksum
