"""Writes small random networks, and what they compute here, for the test of the C++ forward pass."""

import hashlib
from pathlib import Path

import torch
import torch.nn.functional as F
import weights
from networks import MAX_VALUES, START, Batch, Composer, Locator, Size
from safetensors.torch import save_file

HERE = Path(__file__).resolve().parent
FOLDER = HERE.parent / "tests" / "model"
KEYS, OUTPUTS, ROWS = 40, START + 1, 23
VALUE, EXTRA = OUTPUTS, OUTPUTS + MAX_VALUES


def main() -> None:
    torch.manual_seed(1)
    locator, composer = Locator(Size(48, 32, 2), KEYS), Composer(Size(96, 32, 1, 2), KEYS, OUTPUTS)
    networks: dict[str, Locator | Composer] = {"locator": locator, "composer": composer}
    for network in networks.values():
        for parameter in network.parameters():
            if parameter.dim() == 2:
                torch.nn.init.normal_(parameter, std=parameter.shape[1] ** -0.5)
    keys, path = torch.arange(KEYS), FOLDER / "parity_weights.safetensors"
    stored = {
        name: weights.Stored(dict(n.state_dict()), keys, [""] * OUTPUTS) for name, n in networks.items()
    }
    weights.save(path, stored)
    for name, rounded in weights.load(path).items():
        weights.resume(networks[name], rounded, keys)

    # The target follows a run of the rows and repeats a symbol, so that every cue of the pointer fires.
    run = [5, EXTRA, EXTRA + 1, VALUE, EXTRA + 2, 3]
    marks = torch.tensor([[0, 7, *run, VALUE + 1, EXTRA, 0, *([EXTRA + 3, 4, VALUE + 2] * 4)]])
    targets = torch.tensor([[5, EXTRA, EXTRA + 1, VALUE + 1, EXTRA + 2, EXTRA, EXTRA, 9, 3]])
    sizes = torch.randint(1, 5, (ROWS,))
    ids, shapes = torch.randint(KEYS, (int(sizes.sum()),)), torch.randint(6, targets.shape)
    batch = Batch(ids, sizes.cumsum(0) - sizes, torch.ones(1, ROWS, dtype=torch.bool), marks, targets, shapes)
    with torch.no_grad():
        symbol, shape, _ = composer.log_probabilities(batch)
        logits = F.pad(locator.logits(batch)[0], (-1, 0))
    integers = {"ids": ids, "sizes": sizes, "marks": marks[0], "targets": targets[0], "shapes": shapes[0]}
    tensors = {name: values.to(torch.uint32) for name, values in integers.items()}
    tensors |= {"slot_logits": logits, "symbol_logs": symbol.clone(), "shape_logs": shape.clone()}
    checksum = hashlib.sha256((HERE / "networks.py").read_bytes()).hexdigest()
    save_file(tensors, FOLDER / "parity_results.safetensors", {"networks.py": checksum})


if __name__ == "__main__":
    main()
