"""PyLaia's optimisers, and Muon."""

from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor

from htrkit.nn.options import OptimizerOptions

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
# The first three polynomials of Polar Express (Amsel et al., 2025). They leave the singular values
# within a factor of ten or so, which trains as well as exact orthogonality.
_POLYNOMIALS = ((8.2872, -23.5959, 17.3004), (4.1071, -2.9478, 0.5448), (3.9487, -2.9089, 0.5518))
_ADAMW_SHARE = 0.2  # of Muon's learning rate, for the parameters that are not its own


def _as_matrix(values: Tensor) -> Tensor:
    """A view of a matrix, or of a channels-last kernel with a row for each filter."""
    return values.permute(0, 2, 3, 1).view(len(values), -1) if values.ndim == 4 else values


def orthogonalized(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalized(matrix.T).T
    x = matrix / (matrix.norm() + 1e-7)
    for a, b, c in _POLYNOMIALS:
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x


class Muon(torch.optim.Optimizer):
    """Nesterov momentum whose update to each matrix is orthogonalised.

    torch's own takes no convolution kernels, and insists on bf16, which many CPUs only emulate.
    """

    def __init__(self, matrices: list[Tensor], lr: float, decay: float, mapper: Mapper) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": decay, "momentum": 0.9})
        self._map = mapper

    def _update(self, weight: Tensor) -> None:
        group, gradient = self.param_groups[0], weight.grad
        assert gradient is not None
        velocity = self.state[weight]["momentum_buffer"].lerp_(gradient, 1 - group["momentum"])
        direction = _as_matrix(velocity).lerp(_as_matrix(gradient), 1 - group["momentum"])
        rows, columns = direction.shape
        target = _as_matrix(weight.detach()).mul_(1 - group["lr"] * group["weight_decay"])
        target.add_(orthogonalized(direction), alpha=-group["lr"] * max(1, rows / columns) ** 0.5)

    def step(self, closure: Callable[[], float] | None = None) -> None:  # type: ignore[override]
        if closure:
            closure()
        matrices = sorted(self.param_groups[0]["params"], key=Tensor.numel, reverse=True)
        for weight in matrices:
            if not self.state[weight]:
                self.state[weight]["momentum_buffer"] = torch.zeros_like(weight)
        list(self._map(self._update, matrices))


def make_optimizers(
    network: torch.nn.Module, options: OptimizerOptions, mapper: Mapper
) -> list[torch.optim.Optimizer]:
    """One optimiser over the parameters that learn; for Muon, two that share them out."""
    learning = {name: p for name, p in network.named_parameters() if p.requires_grad}
    everything: list[Tensor] = list(learning.values())
    rate, decay, momentum = options.learning_rate, options.weight_l2_penalty, options.momentum
    if options.name == "SGD":
        nesterov = options.nesterov
        return [torch.optim.SGD(everything, rate, momentum, weight_decay=decay, nesterov=nesterov)]
    if options.name == "RMSProp":
        return [torch.optim.RMSprop(everything, rate, weight_decay=decay, momentum=momentum)]
    if options.name == "Adam":
        return [torch.optim.Adam(everything, rate, weight_decay=decay, fused=True)]
    hidden = {n for n, p in learning.items() if p.ndim > 1 and p.shape[1] > 1} - {"linear.weight"}
    matrices: list[Tensor] = [p for name, p in learning.items() if name in hidden]
    rest = [p for name, p in learning.items() if name not in hidden]
    adamw = torch.optim.AdamW(rest, rate * _ADAMW_SHARE, (0.9, 0.99), fused=True)
    return [adamw, Muon(matrices, rate, decay, mapper)] if matrices else [adamw]


def step_at(optimizers: Iterable[torch.optim.Optimizer], factor: float) -> None:
    """Step each at this share of its own learning rate."""
    for optimizer in optimizers:
        optimizer.param_groups[0]["lr"] = optimizer.defaults["lr"] * factor
        optimizer.step()
