"""Setting a model's confidence on periods that it was not fitted to."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from shelfcast.forecasting.learning.batches import Batch, Outlook
from shelfcast.forecasting.learning.losses import mean_loss, total_loss

SHARES = (0.0, 0.3, 0.55, 0.75, 0.9, 1.0)
WIDTH_PENALTY = 0.08  # a shop's items err together, so many samples are few surprises

Trial = tuple[nn.Module, Batch]  # a network that gives an Outlook, and samples that it has not seen


@torch.no_grad()
def keep_what_holds(tuned: nn.Module, start: nn.Module, trials: Sequence[Trial], leads: Tensor) -> float:
    """Move the `tuned` weights back towards their `start`, as far as that helps. Gives the share kept."""
    ends = [weights.clone() for weights in tuned.parameters()]

    def blend(share: float) -> None:
        for weights, first, last in zip(tuned.parameters(), start.parameters(), ends, strict=True):
            weights.copy_(first.lerp(last, share))

    def loss(share: float) -> float:
        blend(share)
        outlooks = [(network(batch, leads), batch) for network, batch in trials]
        return sum(
            float(total_loss(out.quantiles, batch, leads) + 0.1 * mean_loss(out.mean, batch))
            for out, batch in outlooks
        )

    blend(kept := min(SHARES, key=loss))
    return kept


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

    def loss() -> Tensor:
        return total_loss(_stretched(quantiles, (leads + 1) * days, widths).clamp(min=0), happened, leads)

    optimiser, before = torch.optim.Rprop([widths], lr=0.05), loss().detach() + 1e-9
    for _ in range(15):
        optimiser.zero_grad()
        torch.autograd.backward(
            loss() / before + (WIDTH_PENALTY + 10 / len(quantiles)) * widths.square().sum()
        )
        optimiser.step()
    return widths.detach()


def calibrated(networks: Sequence[nn.Module], batch: Batch, widths: Tensor, days: int) -> Batch:
    """The networks' mean outlook for every period, with quantiles that never cross or fall."""
    leads = torch.arange(batch["open"].shape[1], device=widths.device)
    outlooks: list[Outlook] = [network(batch, leads) for network in networks]
    mean, spread, quantiles = (torch.stack(parts).mean(0) for parts in zip(*outlooks, strict=True))
    quantiles = _stretched(quantiles.sort(2).values, (leads + 1) * days, widths)
    # Nothing sells on a closed day, so the total stands still there.
    quantiles = (quantiles.clamp(min=0) * (batch["open"] > 0)[..., None]).cummax(1).values
    return {"mean": mean, "spread": spread, "quantiles": quantiles}


def _stretched(quantiles: Tensor, days: Tensor, widths: Tensor) -> Tensor:
    """Move quantiles of shape (batch, leads, LEVELS) away from their median."""
    far = (days.log() / torch.tensor(28.0).log()).clamp(max=1)[:, None]
    low, high = (widths[0] * (1 - far) + widths[1] * far).exp()[:, :, None].unbind(1)
    median = quantiles[..., quantiles.shape[2] // 2, None]
    return median + (quantiles - median) * torch.where(quantiles < median, low, high)
