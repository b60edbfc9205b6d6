"""Trains one network on a corpus, and writes it into a weights file beside the other one."""

import argparse
import fcntl
import os
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
import weights
from corpus import Examples
from muon import Muon
from networks import Batch, Composer, Layer, Locator, Size

SIZES = {"locator": Size(96, 256, 3), "composer": Size(192, 512, 3, 3)}
# The shares of words and of other features that are hidden in training. Shown every word, the locator
# learns methods by heart within two epochs.
HIDDEN_SHARES = {"locator": (0.4, 0.15), "composer": (0.05, 0.05)}
WORD_BIT = 1 << 31
MATRIX_RATE = 0.01
OTHER_RATE = 0.004
WARM_UP_STEPS = 60
REPORTS = 8
# The share of the run in which exception messages, if the corpus has any, are mixed in.
PRE_TRAINING = 0.3


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=SIZES)
    parser.add_argument(
        "corpus", type=Path, nargs="+", help="corpora with one vocabulary, an epoch of each in turn"
    )
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--resume", type=Path, help="weights to start from")
    parser.add_argument("--tune", type=Path, help="a corpus of other projects, to report on")
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--epochs", type=float, default=float("inf"), help="stop here if that comes first")
    parser.add_argument("--rate", type=float, default=1.0, help="scales the learning rates")
    parser.add_argument("--batch", type=int, default=64)
    parser.add_argument("--size", type=int, nargs="+", help="width, hidden width and layers of a new network")
    parser.add_argument("--compile", action="store_true", help="fuse operations; pays off after ten minutes")
    return parser.parse_args()


def drop_features(batch: Batch, shares: torch.Tensor) -> Batch:
    kept = torch.rand(len(batch.ids)) >= shares[batch.ids]
    batch.offsets = torch.nn.functional.pad(kept.cumsum(0), (1, 0))[batch.offsets]
    batch.ids = batch.ids[kept]
    return batch


def means(measures: dict[str, list[float]]) -> str:
    return " ".join(f"{name} {np.mean(values):.4f}" for name, values in measures.items())


class Trainer:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.corpora = [Examples(path, arguments.network) for path in arguments.corpus]
        self.tune = Examples(arguments.tune, arguments.network) if arguments.tune else None
        self.keys = torch.from_numpy(self.corpora[0].keys)
        for other in [*self.corpora, *([self.tune] if self.tune else [])]:
            if not np.array_equal(other.keys, self.corpora[0].keys):
                raise SystemExit("the corpora differ in vocabulary; see `logwright corpus --vocabulary`")
        self.resumed = weights.load(arguments.resume) if arguments.resume else {}
        self.network = self.make_network().to(self.device)
        self.progress = 0.0

    def make_network(self) -> Locator | Composer:
        name = self.arguments.network
        stored = self.resumed.get(name)
        size = stored.size() if stored else Size(*self.arguments.size) if self.arguments.size else SIZES[name]
        network = weights.build(name, size, len(self.keys), len(self.corpora[0].words))
        if stored:
            weights.resume(network, stored, self.keys)
        if self.arguments.compile:
            for module in network.modules():
                if isinstance(module, Layer):
                    module.compile(dynamic=True)
        return network

    def run_network(self, batch: Batch) -> dict[str, torch.Tensor]:
        has_bfloat16 = self.device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
        with torch.autocast(self.device.type, torch.bfloat16, enabled=has_bfloat16):
            measures: dict[str, torch.Tensor] = self.network(batch.to(self.device))
        return measures

    def batches(self) -> Iterator[Batch]:
        random = np.random.default_rng()
        while True:
            for corpus in self.corpora:
                yield from corpus.epoch(self.arguments.batch, random, self.progress < PRE_TRAINING)

    def evaluate(self) -> str:
        measures = defaultdict(list)
        with torch.no_grad(), torch.compiler.set_stance("force_eager"):
            for batch in self.tune.epoch(64, np.random.default_rng(0)) if self.tune else []:
                for name, value in self.run_network(batch).items():
                    measures[name].append(value.item())
        return means(measures)

    def save(self) -> None:
        output = self.arguments.output
        output.parent.mkdir(parents=True, exist_ok=True)
        # The two networks may be trained side by side.
        with output.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            networks = weights.load(output) if output.exists() else dict(self.resumed)
            stored = weights.Stored(dict(self.network.state_dict()), self.keys, self.corpora[0].words)
            weights.save(output, {**networks, self.arguments.network: stored})

    def train(self) -> None:
        arguments = self.arguments
        named = dict(self.network.named_parameters())
        is_matrix = {name: name.endswith(".weight") and min(p.shape) > 16 for name, p in named.items()}
        muon = Muon([p for name, p in named.items() if is_matrix[name]], weight_decay=0.05)
        others = [p for name, p in named.items() if not is_matrix[name]]
        adam = torch.optim.AdamW(others, betas=(0.9, 0.98), eps=1e-10, weight_decay=0.05, fused=True)

        hidden_shares = torch.where(self.keys >= WORD_BIT, *HIDDEN_SHARES[arguments.network])
        start, seen, reports = time.monotonic(), 0, 0
        measures = defaultdict(list)
        for step, batch in enumerate(self.batches(), 1):
            results = self.run_network(drop_features(batch, hidden_shares))
            results["loss"].backward()
            torch.nn.utils.clip_grad_norm_(named.values(), 1.0)
            rate = arguments.rate * min(step / WARM_UP_STEPS, 1.0, (1 - self.progress) / 0.8 + 0.01)
            adam.param_groups[0]["lr"] = OTHER_RATE * rate
            adam.step()
            muon.step(MATRIX_RATE * rate)
            self.network.zero_grad()

            seen += len(batch.present)
            for name, value in results.items():
                measures[name].append(value.item())
            minutes = (time.monotonic() - start) / 60
            self.progress = max(minutes / arguments.minutes, seen / len(self.corpora[0]) / arguments.epochs)
            if self.progress * REPORTS >= reports + 1:
                reports = int(self.progress * REPORTS)
                when = f"{minutes:.1f} min ({time.process_time() / 60:.1f} of CPU), {seen} examples"
                print(f"{arguments.network}, {when}: {means(measures)} | tune {self.evaluate()}", flush=True)
                measures.clear()
                self.save()
            if self.progress >= 1:
                return


if __name__ == "__main__":
    # oneDNN keeps a compiled kernel for each shape of product, and batches come in many shapes.
    for cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(cache, "20000")
    Trainer(parse_arguments()).train()
