"""Setting the ensemble's confidence from periods that each member was not fitted to."""

import torch

from shelfcast.forecasting.ensemble import Ensemble, stretched
from shelfcast.forecasting.folds import Fold
from shelfcast.forecasting.losses import masked, mean_loss, total_loss
from shelfcast.forecasting.network import Batch, P

MOST_SAMPLES = 3000
SAYS = (0.0, 0.3, 0.55, 0.75, 0.9, 1.0)


def calibrate(ensemble: Ensemble, samples: Batch, folds: list[Fold]) -> None:
    horizon = samples["trust"].shape[1]
    leads = (
        torch.linspace(1, horizon**0.5, 8, device=ensemble.say.device).square().round().long().unique() - 1
    )
    trials = []
    for member, fold in zip(ensemble.members, folds, strict=True):
        rows = fold.holds(samples["column"]).nonzero()[:, 0]
        if len(rows):
            batch = {name: values[rows[:: len(rows) // MOST_SAMPLES + 1]] for name, values in samples.items()}
            trials.append((member, masked(batch, batch["trust"] * fold.held_back(batch))))
    if not trials:
        ensemble.say.fill_(0)
        return

    def loss(say: float) -> float:
        outlooks = [(member(batch, leads, say), batch) for member, batch in trials]
        return float(
            sum(
                total_loss(out.quantiles, batch, leads) + 0.1 * mean_loss(out, batch)
                for out, batch in outlooks
            )
        )

    with torch.no_grad():
        say = min(SAYS, key=loss)
        foreseen = [member(batch, leads, say).quantiles.sort(2).values for member, batch in trials]
    ensemble.say.fill_(say)

    quantiles = torch.cat(foreseen)
    held = {
        name: torch.cat([batch[name] for _, batch in trials]) for name in ("demand", "open", "scales", "lump")
    }
    widths = torch.zeros_like(ensemble.widths, requires_grad=True)
    optimiser = torch.optim.Rprop([widths], lr=0.05)
    before = total_loss(quantiles.clamp(min=0), held, leads) + 1e-9
    for _ in range(20):
        optimiser.zero_grad()
        after = total_loss(
            stretched(quantiles, (leads + 1) * ensemble.days, widths).clamp(min=0), held, leads
        )
        (after / before + (0.01 + 10 / len(quantiles)) * widths.square().sum()).backward()
        optimiser.step()
    ensemble.widths.copy_(widths.detach())
