"""A network without torch, and its one safetensors file: no pickle, and nothing to fetch."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from ..arrays import Floats
from ..errors import ModelError
from . import format_1
from .quantize import Packed, quantize, quantize_to_nibbles

FORMAT_VERSION = 2

_MIN_QUANTIZED = 40_000
"""A smaller tensor stays in float32, which costs little."""
_SCALES = ":scales"


@dataclass(frozen=True)
class FrozenNetwork:
    """What `network.export` makes of a torch network, and can make that network again from."""

    tensors: Mapping[str, Floats | Packed]
    """By their names in torch."""
    description: Mapping[str, Any]
    """The sizes, labels, lexicon and tokenizer, and the programs that `int8` runs, if any."""

    def floats(self, name: str) -> Floats:
        tensor = self.tensors[name]
        return tensor.restore() if isinstance(tensor, Packed) else tensor

    def packed(self) -> "FrozenNetwork":
        """With 8 bits a value in large matrices, and 4 in the word pieces."""
        tensors = dict(self.tensors)
        for name, tensor in tensors.items():
            if (
                not isinstance(tensor, Packed)
                and tensor.ndim == 2
                and tensor.size >= _MIN_QUANTIZED
            ):
                shrink = quantize_to_nibbles if name == "encoder.pieces" else quantize
                tensors[name] = shrink(tensor)
        return replace(self, tensors=tensors)

    def to_bytes(self) -> bytes:
        arrays: dict[str, np.ndarray] = {}
        for name, tensor in self.tensors.items():
            if isinstance(tensor, Packed):
                arrays[name], arrays[name + _SCALES] = tensor
            else:
                arrays[name] = tensor
        description = zlib.compress(json.dumps(self.description).encode())
        arrays["description"] = np.frombuffer(description, np.uint8)
        arrays["format_version"] = np.array([FORMAT_VERSION], np.int64)
        arrays["checksum"] = np.array([_checksum(arrays)], np.int64)
        return safetensors.numpy.save(arrays)

    @classmethod
    def from_bytes(cls, data: bytes) -> "FrozenNetwork":
        arrays = _read_arrays(data)
        description = json.loads(zlib.decompress(arrays.pop("description").tobytes()))
        if arrays.pop("format_version")[0] == 1:
            description = format_1.migrate(description)
        tensors = {
            name: Packed(array, arrays[name + _SCALES]) if name + _SCALES in arrays else array
            for name, array in arrays.items()
            if not name.endswith(_SCALES)
        }
        return cls(tensors, description)


def damaged(cause: object) -> ModelError:
    return ModelError(
        f"The propbank_parser weights are damaged ({cause}). Copy the pipeline again or, for the "
        "packaged model, reinstall spacy-propbank."
    )


def _read_arrays(data: bytes) -> dict[str, np.ndarray]:
    try:
        arrays = safetensors.numpy.load(data)
        version = int(arrays["format_version"][0])
        if version > FORMAT_VERSION:
            raise ModelError(
                f"The propbank_parser weights have format version {version}, and this release "
                f"reads up to version {FORMAT_VERSION}. Upgrade spacy-propbank."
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
