"""Muon (Jordan et al., 2024) for the convolutions, and AdamW for the rest.

With no batch norm, a kernel's gradient is mostly one direction. Muon moves along all of them alike.
"""

import torch
from torch import Tensor, nn

MOMENTUM, DECAY = 0.9, 0.1
PLAIN_RATE, KERNEL_RATE = 6e-4, 3e-4  # the latter is the root mean square of a step
BACKBONE_RATE = 0.004  # of a kernel's own spread: folding the batch norms left them on different scales


def half_precision(device: torch.device) -> torch.autocast:
    """bfloat16 is three times as fast where the processor has it, and far slower elsewhere."""
    on_cuda = device.type == "cuda"
    native = torch.cuda.is_bf16_supported(False) if on_cuda else torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


def orthogonalised(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps bring the singular values near 1. torch's Muon would do it in bfloat16 anywhere."""
    matrix = matrix / (matrix.norm() + 1e-12)
    with half_precision(matrix.device):
        for _ in range(5):
            gram = matrix @ matrix.T
            mix = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
            matrix = torch.addmm(matrix, mix, matrix, beta=3.4445)
    return matrix.float()


class Optimiser:
    def __init__(self, network: nn.Module) -> None:
        self.kernels: list[tuple[Tensor, Tensor, float]] = []  # each with its momentum and rate
        others = []
        for name, weights in network.named_parameters():
            if weights.requires_grad and weights.ndim == 4 and not name.startswith("readout"):
                rate = (
                    BACKBONE_RATE * float(weights.data.std()) if name.startswith("backbone") else KERNEL_RATE
                )
                self.kernels.append((weights, torch.zeros_like(weights), rate))
            else:
                others.append(weights)
        self.adam = torch.optim.AdamW(others, betas=(0.9, 0.99), fused=True)

    @torch.no_grad()
    def step(self, pace: float) -> None:
        """`pace` multiplies the rates."""
        self.adam.param_groups[0]["lr"] = PLAIN_RATE * pace
        self.adam.step()
        for kernel, momentum, rate in self.kernels:
            assert kernel.grad is not None
            ahead = kernel.grad.lerp(momentum.lerp_(kernel.grad, 1 - MOMENTUM), MOMENTUM).permute(0, 2, 3, 1)
            direction = orthogonalised(ahead.flatten(1))
            size = rate * pace * max(direction.shape) ** 0.5
            kernel.mul_(1 - DECAY * rate * pace)
            kernel.sub_(direction.view(ahead.shape).permute(0, 3, 1, 2), alpha=size)
