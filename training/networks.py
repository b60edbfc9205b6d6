"""The locator and the composer. src/model holds the same forward passes in C++, and a test compares them."""

import math
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor, nn

# The fixed symbols of src/model/symbols.h.
NO_SYMBOL, UNKNOWN_WORD, OTHER_VALUE, THROW, START = 0, 1, 2, 11, 12
MAX_VALUES = 40
SHAPES = 6
POINTER_CUES = 4
HEAD_WIDTH = 48
ROTARY_BASE = 1000.0
NEVER = -1e4


@dataclass(frozen=True)
class Size:
    width: int
    hidden: int
    encoder_layers: int
    decoder_layers: int = 0


@dataclass
class Batch:
    """Rows are bags of ids, padded to one length with empty bags."""

    ids: Tensor  # every row's ids, end to end
    offsets: Tensor  # [batch * rows] where each row starts
    present: Tensor  # [batch, rows]
    marks: Tensor  # [batch, rows] the locator's slots, or the symbol that each row offers the composer
    targets: Tensor  # the locator's answers [batch], or the composer's symbols [batch, steps]
    shapes: Tensor  # [batch, steps]

    def to(self, device: torch.device) -> "Batch":
        return Batch(**{name: value.to(device) for name, value in vars(self).items()})


def normalise(x: Tensor) -> Tensor:
    return F.rms_norm(x, x.shape[-1:], eps=1e-5)


def split_heads(x: Tensor) -> Tensor:
    return torch.unflatten(x, -1, (-1, HEAD_WIDTH)).transpose(1, 2)


def rotary_table(length: int, device: torch.device) -> Tensor:
    """The cosines and sines of rotary positions (Su et al. 2021)."""
    half = HEAD_WIDTH // 2
    angles = torch.arange(length, device=device)[:, None] * ROTARY_BASE ** (
        -torch.arange(half, device=device) / half
    )
    return torch.stack([angles.cos(), angles.sin()], 1)


def rotate(x: Tensor, table: Tensor) -> Tensor:
    """Pairs each value of a head's first half with one of its second."""
    cos, sin = table.unbind(1)
    first, second = x.chunk(2, -1)
    return torch.cat([first * cos - second * sin, second * cos + first * sin], -1).to(x.dtype)


def attend(query: Tensor, key: Tensor, value: Tensor, hidden: Tensor) -> Tensor:
    """Written out, since on a CPU the fused kernel does not use bfloat16 instructions."""
    scores = (query @ key.mT).float() / math.sqrt(HEAD_WIDTH) + hidden
    return (scores.softmax(-1).to(value.dtype) @ value).transpose(1, 2).flatten(2)


def hide_absent(present: Tensor) -> Tensor:
    return torch.where(present, 0.0, NEVER)[:, None, None, :]


def linear(inputs: int, outputs: int, starts_at_zero: bool = False) -> nn.Linear:
    layer = nn.Linear(inputs, outputs, bias=False)
    nn.init.normal_(layer.weight, std=0.0 if starts_at_zero else inputs**-0.5)
    return layer


class Layer(nn.Module):
    """A pre-norm transformer layer with a squared ReLU."""

    def __init__(self, size: Size, reads_memory: bool) -> None:
        super().__init__()
        self.qkv = linear(size.width, 3 * size.width)
        self.merge = linear(size.width, size.width, starts_at_zero=True)
        if reads_memory:
            self.ask = linear(size.width, size.width)
            self.answer = linear(size.width, size.width, starts_at_zero=True)
        self.up = linear(size.width, size.hidden)
        self.down = linear(size.hidden, size.width, starts_at_zero=True)

    def forward(self, x: Tensor, table: Tensor, hidden: Tensor, *memory: Tensor) -> Tensor:
        """`memory` is the keys and values of the encoder's rows, and which of them are hidden."""
        query, key, value = (split_heads(part) for part in self.qkv(normalise(x)).chunk(3, -1))
        x = x + self.merge(attend(rotate(query, table), rotate(key, table), value, hidden))
        if memory:
            x = x + self.answer(attend(split_heads(self.ask(normalise(x))), *memory))
        result: Tensor = x + self.down(F.relu(self.up(normalise(x))).square())
        return result


class Encoder(nn.Module):
    def __init__(self, size: Size, keys: int) -> None:
        super().__init__()
        self.embedding = nn.Parameter(torch.randn(keys, size.width) * 0.1)
        self.layers = nn.ModuleList(Layer(size, False) for _ in range(size.encoder_layers))

    def forward(self, batch: Batch) -> Tensor:
        x = normalise(F.embedding_bag(batch.ids, self.embedding, batch.offsets, mode="sum"))
        x = x.unflatten(0, batch.present.shape)
        table, hidden = rotary_table(x.shape[1], x.device), hide_absent(batch.present)
        for layer in self.layers:
            x = layer(x, table, hidden)
        return normalise(x)


class Locator(nn.Module):
    """Scores each slot of a chunk against "none", whose score is 0."""

    def __init__(self, size: Size, keys: int) -> None:
        super().__init__()
        self.encoder = Encoder(size, keys)
        self.score = linear(size.width, 1, starts_at_zero=True)

    def logits(self, batch: Batch) -> Tensor:
        scores = self.score(self.encoder(batch))[..., 0].float()
        return F.pad(scores.masked_fill(batch.marks == 0, NEVER), (1, 0))

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        logits = self.logits(batch)
        has_answer = batch.targets > 0
        right = (logits[:, 1:].argmax(-1) + 1 == batch.targets).sum() / has_answer.sum().clamp(min=1)
        return {"loss": F.cross_entropy(logits, batch.targets), "position": right}


class Composer(nn.Module):
    """An encoder-decoder that writes a word or copies a row, under one softmax (Gu et al. 2016).

    The decoder's layers share one set of keys and values. The pointer gets cues that a small network is
    slow to find by itself: whether the rows before a row repeat the last one and two symbols, and whether
    the row's symbol has been written already, or just now.
    """

    def __init__(self, size: Size, keys: int, outputs: int) -> None:
        super().__init__()
        self.outputs = outputs
        self.encoder = Encoder(size, keys)
        self.memory = linear(size.width, 3 * size.width)
        self.read = linear(size.width, size.width)
        self.shape_embedding = nn.Parameter(torch.randn(SHAPES, size.width) * 0.1)
        self.layers = nn.ModuleList(Layer(size, True) for _ in range(size.decoder_layers))
        self.write = linear(size.width, size.width, starts_at_zero=True)
        self.word_bias = nn.Parameter(-torch.log(torch.arange(outputs) + 10.0))
        self.point = linear(size.width, size.width, starts_at_zero=True)
        self.cues = linear(size.width, POINTER_CUES, starts_at_zero=True)
        self.shape_up = linear(2 * size.width, size.width)
        self.shape_down = linear(size.width, SHAPES, starts_at_zero=True)

    def pointer_cues(self, marks: Tensor, written: Tensor) -> list[Tensor]:
        def alike(symbols: Tensor) -> Tensor:
            is_value = (symbols >= self.outputs) & (symbols < self.outputs + MAX_VALUES)
            return symbols.masked_fill(is_value, OTHER_VALUE)

        matches = alike(written)[:, :, None] == alike(marks)[:, None, :]
        follows_one = F.pad(matches, (1, -1))
        follows_two = follows_one & F.pad(matches, (2, -2, 1, -1))
        same = written[:, :, None] == marks[:, None, :]
        return [follows_one, follows_two, same.cumsum(1, dtype=torch.uint8) > 0, same]

    def log_probabilities(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """Of each target symbol, of each target shape, and the first step's likeliest symbol."""
        marks, targets = batch.marks, batch.targets
        rows = self.encoder(batch)
        keys, values, pointer_keys = self.memory(rows).chunk(3, -1)

        # A symbol enters as its embedding plus the mean of the rows that offer it.
        symbols = F.pad(targets, (1, 0), value=START)
        offers = (symbols[:, :, None] == marks[:, None, :]) & (marks != NO_SYMBOL)[:, None, :]
        mean = (offers / offers.sum(-1, keepdim=True).clamp(min=1)).to(rows.dtype) @ rows
        known = symbols.masked_fill(symbols >= self.outputs, UNKNOWN_WORD)
        known = known.masked_fill(
            (symbols >= self.outputs) & (symbols < self.outputs + MAX_VALUES), OTHER_VALUE
        )
        entered = normalise(F.embedding(known, self.encoder.embedding)) + self.read(mean)

        x = entered[:, :-1] + 4 * F.embedding(F.pad(batch.shapes, (1, -1)), self.shape_embedding)
        steps = x.shape[1]
        table, future = (
            rotary_table(steps, x.device),
            torch.full((steps, steps), NEVER, device=x.device).triu(1),
        )
        memory = split_heads(keys).contiguous(), split_heads(values).contiguous(), hide_absent(batch.present)
        for layer in self.layers:
            x = layer(x, table, future, *memory)
        x = normalise(x)

        pointers = (self.point(x) @ pointer_keys.mT).float() / math.sqrt(x.shape[-1])
        for cue, weight in zip(
            self.pointer_cues(marks, symbols[:, :-1]), self.cues(x).float().split(1, -1), strict=True
        ):
            pointers = pointers + cue * weight
        pointers = pointers.masked_fill((marks == NO_SYMBOL)[:, None, :], NEVER)
        real = targets != NO_SYMBOL
        # Products are prepared anew for each new shape, so the real steps are padded to a round number.
        count = int(real.sum())
        chosen = F.pad(real.flatten().nonzero()[:, 0], (0, -count % 128))
        x, entered, pointers, offers, wanted, shapes = (
            table.flatten(0, 1).index_select(0, chosen)
            for table in (x, entered[:, 1:], pointers, offers[:, 1:], targets, batch.shapes)
        )
        words = F.linear(self.write(x), self.encoder.embedding[: self.outputs]).float() + self.word_bias

        total = torch.logaddexp(words.logsumexp(-1), pointers.logsumexp(-1))
        as_word = words.gather(-1, wanted.clamp(max=self.outputs - 1)[:, None])[:, 0]
        as_copy = pointers.masked_fill(~offers, NEVER).logsumexp(-1)
        symbol = torch.logaddexp(as_word.masked_fill(wanted >= self.outputs, NEVER), as_copy) - total

        hidden = F.relu(self.shape_up(torch.cat([x, normalise(entered)], -1))).square()
        shape = -F.cross_entropy(self.shape_down(hidden).float(), shapes, reduction="none")

        with torch.no_grad():
            first = F.pad(real.sum(1).cumsum(0), (1, -1))
            odds = (words[first, :START] - total[first, None]).exp()
            odds = F.pad(odds, (0, 1)).scatter_add(
                1, marks.clamp(max=START), (pointers[first] - total[first, None]).exp()
            )
        return symbol[:count], shape[:count], odds[:, :THROW].argmax(-1)

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        symbol, shape, level = self.log_probabilities(batch)
        return {
            "loss": -(symbol + shape).mean(),
            "symbol": -symbol.mean().detach(),
            "level": (level == batch.targets[:, 0]).float().mean(),
        }
