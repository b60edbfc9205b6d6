"""The weights file, which docs/training.md describes: both networks, with their matrices as int8."""

import os
import sys
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from networks import Composer, Locator, Size
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor

FORMAT = {"format": "logwright-weights", "version": "1"}
# Processors without VNNI add two products of 8-bit values in 16 bits, which 7-bit weights cannot overflow.
LARGEST = 63


@dataclass
class Stored:
    """One network: its parameters as floats, and the key of each row of its embedding."""

    parameters: dict[str, Tensor]
    keys: Tensor
    words: list[str] = field(default_factory=list)

    def size(self) -> Size:
        def layers(prefix: str) -> int:
            return sum(name.startswith(prefix) and name.endswith(".qkv.weight") for name in self.parameters)

        hidden, width = self.parameters["encoder.layers.0.up.weight"].shape
        return Size(width, hidden, layers("encoder.layers."), layers("layers."))


def build(name: str, size: Size, keys: int, words: int) -> Locator | Composer:
    return Locator(size, keys) if name == "locator" else Composer(size, keys, words)


def load(path: Path) -> dict[str, Stored]:
    with safe_open(path, "pt") as file:
        metadata = file.metadata() or {}
        if any(metadata.get(key) != value for key, value in FORMAT.items()):
            sys.exit(f"{path}: does not hold Logwright weights of version {FORMAT['version']}")
        tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    networks = {
        name.split(".")[0]: Stored({}, tensor.to(torch.int64), metadata["words"].split(" "))
        for name, tensor in tensors.items()
        if name.endswith(".keys")
    }
    for name, tensor in tensors.items():
        network, parameter = name.split(".", 1)
        if not name.endswith((".keys", ".scale")):
            scale = tensors.get(name + ".scale")
            networks[network].parameters[parameter] = (
                tensor if scale is None else tensor.float() * scale[:, None]
            )
    return networks


def save(path: Path, networks: dict[str, Stored]) -> None:
    tensors: dict[str, Tensor] = {}
    for network, stored in networks.items():
        tensors[f"{network}.keys"] = stored.keys.to(torch.uint32)
        for name, parameter in stored.parameters.items():
            values = parameter.detach().float().cpu()
            if values.dim() == 2:
                scale = values.abs().amax(1).clamp(min=1e-12) / LARGEST
                tensors[f"{network}.{name}.scale"] = scale
                values = (values / scale[:, None]).round().to(torch.int8)
            tensors[f"{network}.{name}"] = values.contiguous()
    words = networks["composer"].words if "composer" in networks else []
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    save_file(tensors, unfinished, {**FORMAT, "words": " ".join(words)})
    unfinished.chmod(0o644)
    unfinished.replace(path)


def resume(network: Locator | Composer, stored: Stored, keys: Tensor) -> None:
    """Copies stored parameters into a network. Its vocabulary may differ: rows are matched by key."""
    state = network.state_dict()
    for name, parameter in stored.parameters.items():
        if name in ("encoder.embedding", "word_bias"):
            ours, theirs = keys[: len(state[name])].numpy(), stored.keys[: len(parameter)].numpy()
            _, to, source = np.intersect1d(ours, theirs, return_indices=True)
            state[name][to] = parameter[source]
        else:
            state[name].copy_(parameter)
