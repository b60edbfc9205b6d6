"""Reads the file that `logwright corpus` writes, and deals it out in batches."""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import numpy.typing as npt
import torch
from networks import THROW, Batch
from safetensors import safe_open

Indices = npt.NDArray[np.int64]
BATCHES_PER_SORT = 96
ROUND_LENGTH = 8


def starts(sizes: npt.NDArray[np.integer]) -> Indices:
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


class Examples:
    """One network's examples."""

    def __init__(self, path: Path, network: str) -> None:
        with safe_open(path, "numpy") as file:
            metadata = file.metadata() or {}
            if (metadata.get("format"), metadata.get("version")) != ("logwright-corpus", "1"):
                sys.exit(f"{path}: is not a corpus of this version; make it with `logwright corpus`")
            names = [name for name in file.keys() if name.startswith(network)]  # noqa: SIM118
            self.columns = {name.split(".")[1]: file.get_tensor(name) for name in names}
        self.words: list[str] = metadata["words"].split(" ")
        self.keys = self.columns["keys"].astype(np.int64)
        self.row_counts = self.columns["row_counts"].astype(np.int64)
        self.first_rows = starts(self.row_counts)
        self.first_ids = starts(
            np.add.reduceat(self.columns["row_sizes"], self.first_rows[:-1], dtype=np.int64)
        )
        self.is_exception = np.zeros(len(self), dtype=bool)
        if network == "composer":
            self.first_targets = starts(self.columns["target_sizes"])
            self.is_exception = self.columns["targets"][self.first_targets[:-1]] == THROW

    def __len__(self) -> int:
        return len(self.row_counts)

    def padded(self, column: str, firsts: Indices, chosen: Indices) -> torch.Tensor:
        longest = (firsts[chosen + 1] - firsts[chosen]).max()
        table = np.zeros((len(chosen), longest + -longest % ROUND_LENGTH), dtype=np.int64)
        for line, index in zip(table, chosen, strict=True):
            line[: firsts[index + 1] - firsts[index]] = self.columns[column][
                firsts[index] : firsts[index + 1]
            ]
        return torch.from_numpy(table)

    def batch(self, chosen: Indices) -> Batch:
        sizes = self.padded("row_sizes", self.first_rows, chosen)
        ids = np.concatenate([self.columns["ids"][self.first_ids[i] : self.first_ids[i + 1]] for i in chosen])
        if "answers" in self.columns:
            targets = shapes = torch.from_numpy(self.columns["answers"][chosen].astype(np.int64))
        else:
            targets, shapes = (
                self.padded(name, self.first_targets, chosen) for name in ("targets", "shapes")
            )
        return Batch(
            ids=torch.from_numpy(ids.astype(np.int64)),
            offsets=sizes.flatten().cumsum(0) - sizes.flatten(),
            present=torch.arange(sizes.shape[1]) < torch.from_numpy(self.row_counts[chosen])[:, None],
            marks=self.padded("row_marks", self.first_rows, chosen),
            targets=targets,
            shapes=shapes,
        )

    def epoch(self, size: int, random: np.random.Generator, exceptions: bool = False) -> Iterator[Batch]:
        """Each example once, in batches of like length."""
        order = random.permutation(np.flatnonzero(exceptions | ~self.is_exception))
        for start in range(0, len(order), size * BATCHES_PER_SORT):
            pool = order[start : start + size * BATCHES_PER_SORT]
            pool = pool[np.argsort(self.row_counts[pool], kind="stable")]
            if "target_sizes" in self.columns:
                for part in np.split(pool, range(4 * size, len(pool), 4 * size)):
                    part[:] = part[np.argsort(self.columns["target_sizes"][part], kind="stable")]
            for first in random.permutation(range(0, len(pool), size)):
                yield self.batch(pool[first : first + size])
