"""Training a model on a shop's own history."""

import itertools
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch

from shelfcast.forecasting.calibration import calibrate
from shelfcast.forecasting.card import ID_COLUMNS, ModelCard
from shelfcast.forecasting.ensemble import Ensemble
from shelfcast.forecasting.folds import Fold
from shelfcast.forecasting.losses import masked, mean_loss, spread_loss, total_loss
from shelfcast.forecasting.model import Model, best_device
from shelfcast.forecasting.models import encoder_named
from shelfcast.forecasting.network import Batch, Network, P
from shelfcast.forecasting.panel import build_panel
from shelfcast.forecasting.samples import build_samples, draw_origins
from shelfcast.periods import Calendar, Period
from shelfcast.tables.schema import Tables

MEMBERS = int(P.get("members", 4))
BATCH = 256
MOST_STEPS, MOST_SAMPLES = int(P.get("steps", 1000)), int(P.get("pool", 80_000))
HORIZONS = {Period.DAY: (28, 168), Period.WEEK: (8, 48)}
LONG_EVERY = 10
LEADS = 6


def train(
    tables: Tables,
    calendar: Calendar,
    *,
    name: str = "tcn",
    steps: int | None = None,
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
) -> Model:
    """`steps` is per member of the ensemble; by default it grows with the history, up to MOST_STEPS."""
    encoder_named(name)
    near, far = HORIZONS[calendar.period]
    panel = build_panel(tables, calendar, far)
    timeline, known_periods = panel.timeline, int((panel.trust > 0).sum())
    selling = panel.groups.series.filter(panel.last_sale[:, -1] >= 0)
    known = {column: selling[column].unique().sort().to_list() for column in ID_COLUMNS}
    card = ModelCard(name, calendar.period, calendar.as_of, MEMBERS, known)
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        ensemble = Ensemble(card).to(best_device())
    if not known_periods:
        return Model(card, ensemble)

    steps = steps or min(round(2.5 * known_periods**0.5) + 10, MOST_STEPS)
    count, rng = min(known_periods, steps * BATCH, MOST_SAMPLES), np.random.default_rng(seed)
    ids = card.ids(panel.groups.series)

    def samples(count: int, horizon: int) -> Batch:
        drawn = build_samples(panel, draw_origins(panel, count, rng), horizon, ids)
        return {name: torch.as_tensor(values, device=best_device()) for name, values in drawn.items()}

    pools = samples(count, near), samples(count // 20 + 1, far)
    folds = [Fold.of_member(member, MEMBERS, timeline) for member in range(MEMBERS)]
    done = itertools.count(1)

    def fit(member: int) -> None:
        network = ensemble.members[member]
        network.reach.fill_(min(far, max(timeline.past // 2, 1)))
        for _ in _fit(network, pools, folds[member], steps, np.random.default_rng([seed, member])):
            if progress:
                progress(next(done), steps * MEMBERS)

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    with ThreadPoolExecutor(min(MEMBERS, int(P.get("threads", os.cpu_count() or 1)))) as workers:
        list(workers.map(fit, range(MEMBERS)))
    calibrate(ensemble, pools[0], folds)
    torch.set_num_threads(threads)
    return Model(card, ensemble)


def _fit(network: Network, pools: tuple[Batch, Batch], fold: Fold, steps: int, rng: np.random.Generator):
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=float(P.get("wd", 0.1)), fused=True)
    device = network.reach.device
    peak = float(P.get("lr", 5e-3))
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = peak * min(
            (step + 1) / (0.1 * steps), (steps - step) / (0.9 * steps)
        )
        long = step % LONG_EVERY == LONG_EVERY - 1
        pool = pools[long]
        count, horizon = pool["trust"].shape
        rows = torch.as_tensor(rng.integers(count, size=BATCH // 4 if long else BATCH), device=device)
        batch = {name: values.index_select(0, rows) for name, values in pool.items()}
        batch = masked(batch, batch["trust"] * ~fold.held_back(batch))
        batch["ids"] = batch["ids"] * torch.as_tensor(
            rng.random(batch["ids"].shape) > float(P.get("iddrop", 0.3)), device=device
        )
        leads = torch.as_tensor(
            ((np.arange(LEADS) + rng.random(LEADS)) / LEADS) ** 1.5 * horizon, device=device
        ).long()
        outlook = network(batch, leads)
        loss = mean_loss(outlook, batch) + 0.2 * spread_loss(outlook, batch)
        loss = loss + float(P.get("qw", 6)) * total_loss(outlook.quantiles, batch, leads)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimiser.step()
        yield
