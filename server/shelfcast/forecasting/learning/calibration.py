"""Setting the ensemble's confidence on periods that each member was not fitted to."""

import torch
from torch import Tensor

from shelfcast.forecasting.learning.folds import Fold
from shelfcast.forecasting.learning.losses import masked, mean_loss, total_loss
from shelfcast.forecasting.models.ensemble import Ensemble, stretched
from shelfcast.forecasting.models.network import Batch, Network

MOST_SAMPLES = 3000
SHARES = (0.0, 0.3, 0.55, 0.75, 0.9, 1.0)
WIDTH_PENALTY = 0.08  # a shop's items err together, so many samples are few surprises

Trial = tuple[Network, Batch]


def calibrate(ensemble: Ensemble, pretrained: Ensemble, samples: Batch, folds: list[Fold]) -> None:
    """Keep the share of the fine-tuning that holds up, and fit the width of the quantiles."""
    trials = []
    for member, fold in zip(ensemble, folds, strict=True):
        rows = fold.holds(samples["column"]).nonzero()[:, 0]
        if len(rows):
            batch = {name: values[rows[:: len(rows) // MOST_SAMPLES + 1]] for name, values in samples.items()}
            trials.append((member, masked(batch, batch["known"] & fold.held_back(batch))))
    steps = torch.linspace(1, samples["known"].shape[1] ** 0.5, 8, device=ensemble.widths.device)
    leads = torch.unique(steps.square().round().long()) - 1
    _keep_what_holds(ensemble, pretrained, trials, leads)
    if trials:
        _fit_widths(ensemble, trials, leads)


@torch.no_grad()
def _keep_what_holds(ensemble: Ensemble, pretrained: Ensemble, trials: list[Trial], leads: Tensor) -> None:
    tuned = [weights.clone() for weights in ensemble.parameters()]

    def blend(share: float) -> None:
        for weights, start, end in zip(ensemble.parameters(), pretrained.parameters(), tuned, strict=True):
            weights.copy_(start.lerp(end, share))
        ensemble.kept.fill_(share)

    def loss(share: float) -> float:
        blend(share)
        outlooks = [(member(batch, leads), batch) for member, batch in trials]
        return sum(
            float(total_loss(out.quantiles, batch, leads) + 0.1 * mean_loss(out, batch))
            for out, batch in outlooks
        )

    blend(min(SHARES, key=loss))


def _fit_widths(ensemble: Ensemble, trials: list[Trial], leads: Tensor) -> None:
    with torch.no_grad():
        quantiles = torch.cat([member(batch, leads).quantiles for member, batch in trials]).sort(2).values
    happened = {
        name: torch.cat([batch[name] for _, batch in trials]) for name in ("demand", "open", "weight")
    }
    widths = torch.zeros_like(ensemble.widths, requires_grad=True)

    def loss() -> Tensor:
        return total_loss(
            stretched(quantiles, (leads + 1) * ensemble.days, widths).clamp(min=0), happened, leads
        )

    optimiser, before = torch.optim.Rprop([widths], lr=0.05), loss().detach() + 1e-9
    for _ in range(15):
        optimiser.zero_grad()
        torch.autograd.backward(
            loss() / before + (WIDTH_PENALTY + 10 / len(quantiles)) * widths.square().sum()
        )
        optimiser.step()
    ensemble.widths.copy_(widths.detach())
