"""Muon (Jordan et al. 2024): momentum whose update is made orthogonal by Newton-Schulz iteration."""

from collections import defaultdict

import torch
from torch import Tensor


def orthogonalise(matrices: Tensor) -> Tensor:
    is_tall = matrices.shape[-2] > matrices.shape[-1]
    x = (matrices.mT if is_tall else matrices).bfloat16()
    x = x / (x.norm(dim=(-2, -1), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.7750, alpha=2.0315), x, beta=3.4445)
    return x.mT if is_tall else x


class Muon:
    """Matrices of one shape are handled together, which is what makes a step cheap on a CPU."""

    def __init__(
        self, matrices: list[torch.nn.Parameter], weight_decay: float, momentum: float = 0.95
    ) -> None:
        groups = defaultdict(list)
        for matrix in matrices:
            groups[matrix.shape].append(matrix)
        self.groups = [
            (group, torch.zeros_like(torch.stack(list(group)).detach())) for group in groups.values()
        ]
        self.weight_decay = weight_decay
        self.momentum = momentum

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for group, velocity in self.groups:
            gradients = torch.stack([matrix.grad for matrix in group if matrix.grad is not None])
            velocity.lerp_(gradients, 1 - self.momentum)
            updates = orthogonalise(gradients.lerp_(velocity, self.momentum))
            scale = max(1.0, updates.shape[-2] / updates.shape[-1]) ** 0.5
            for matrix, update in zip(group, updates, strict=True):
                matrix.mul_(1 - rate * self.weight_decay).add_(update, alpha=-rate * scale)
