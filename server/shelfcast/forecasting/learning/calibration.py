"""Setting a model's confidence on periods that it was not fitted to."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn

from shelfcast.forecasting.learning.batches import Batch, tensor
from shelfcast.forecasting.learning.losses import mean_loss, total_loss
from shelfcast.forecasting.runtime.combining import combined, remoteness, stretched

SHARES = (0.0, 0.3, 0.55, 0.75, 0.9, 1.0)
WIDTH_PENALTY = 0.08  # a shop's items err together, so many samples are few surprises

type Trial = tuple[nn.Module, Batch]  # a network that gives an Outlook, and samples that it has not seen


@torch.no_grad()
def keep_what_holds(tuned: nn.Module, start: nn.Module, trials: Sequence[Trial], leads: Tensor) -> float:
    """Move the `tuned` weights back towards their `start`, as far as that helps. Gives the share kept."""
    ends = [weights.clone() for weights in tuned.parameters()]

    def loss(share: float) -> float:
        keep_share(tuned, start, ends, share)
        outlooks = [(network(batch, leads), batch) for network, batch in trials]
        return sum(
            float(total_loss(out.quantiles, batch, leads) + 0.1 * mean_loss(out.mean, batch))
            for out, batch in outlooks
        )

    keep_share(tuned, start, ends, kept := min(SHARES, key=loss))
    return kept


@torch.no_grad()
def keep_share(tuned: nn.Module, start: nn.Module, ends: Iterable[Tensor], share: float) -> None:
    for weights, first, last in zip(tuned.parameters(), start.parameters(), ends, strict=True):
        weights.copy_(first.lerp(last, share))


def fit_widths(trials: Sequence[Trial], leads: Tensor, days: int) -> Tensor:
    """The quantiles' log stretch, (2, 2): at a day and at four weeks, below and above the median."""
    widths = torch.zeros(2, 2, device=leads.device, requires_grad=True)
    if not trials:
        return widths.detach()
    with torch.no_grad():
        quantiles = torch.cat([network(batch, leads).quantiles for network, batch in trials]).sort(2).values
    happened = {
        name: torch.cat([batch[name] for _, batch in trials]) for name in ("demand", "open", "weight")
    }

    far = tensor(remoteness(leads.cpu().numpy(), days))

    def loss() -> Tensor:
        return total_loss(stretched(quantiles, far, widths).clamp(min=0), happened, leads)

    optimiser, before = torch.optim.Rprop([widths], lr=0.05), loss().detach() + 1e-9
    for _ in range(15):
        optimiser.zero_grad()
        torch.autograd.backward(
            loss() / before + (WIDTH_PENALTY + 10 / len(quantiles)) * widths.square().sum()
        )
        optimiser.step()
    return widths.detach()


@torch.no_grad()
def calibrated(networks: Sequence[nn.Module], batch: Batch, widths: Tensor, days: int) -> Batch:
    leads = torch.arange(batch["open"].shape[1], device=widths.device)
    outlooks = [[part.cpu().numpy() for part in network(batch, leads)] for network in networks]
    outputs = combined(outlooks, batch["open"].cpu().numpy(), widths.cpu().numpy(), days)
    return {name: tensor(values) for name, values in outputs.items()}
