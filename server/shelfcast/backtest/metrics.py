"""Scores, as pure functions of arrays. Each is None where there is nothing to score."""

from collections.abc import Sequence
from typing import SupportsFloat

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats

RISK_BINS = 10


def share(part: SupportsFloat, whole: SupportsFloat) -> float | None:
    return float(part) / float(whole) if float(whole) > 0 else None


def wape(forecast: Floats, actual: Floats) -> float | None:
    return share(np.abs(forecast - actual).sum(), actual.sum())


def bias(forecast: Floats, actual: Floats) -> float | None:
    """Above zero where the forecast is too high."""
    return share((forecast - actual).sum(), actual.sum())


def quantile_loss(quantiles: Floats, levels: Sequence[float], actual: Floats) -> float | None:
    """Twice the mean pinball loss of `quantiles` (cases, levels), per unit of `actual` (cases,)."""
    miss, level = actual[:, None] - quantiles, np.array(levels)
    return share(2 * np.maximum(level * miss, (level - 1) * miss).mean(axis=1).sum(), actual.sum())


def brier(risk: Floats, happened: Flags) -> float | None:
    return share(((risk - happened) ** 2).sum(), len(risk))


def classification(risk: Floats, happened: Flags) -> dict[str, float | None]:
    """A stock-out counts as called where its risk is over a half."""
    called = risk > 0.5
    hits, passes = int((called & happened).sum()), int((~called & ~happened).sum())
    return {
        "accuracy": share(hits + passes, len(risk)),
        "ppv": share(hits, called.sum()),
        "npv": share(passes, (~called).sum()),
        "recall": share(hits, happened.sum()),
        "auc": auc(risk, happened),
    }


def auc(risk: Floats, happened: Flags) -> float | None:
    """How often a case that happened had a higher risk than one that did not. A tie counts half."""
    ranks, events = pl.Series(risk).rank().to_numpy(), int(happened.sum())
    return share(ranks[happened].sum() - events * (events + 1) / 2, events * (len(risk) - events))


def calibration_table(risk: Floats, happened: Flags) -> pl.DataFrame:
    """For each tenth of the risk that has cases: the mean risk given, and how often it came true."""
    cases = pl.DataFrame({"predicted": risk, "happened": happened})
    tenth = (pl.col("predicted") * RISK_BINS).floor().clip(0, RISK_BINS - 1)
    return (
        cases.group_by(risk_from=(tenth / RISK_BINS).round(2), risk_to=((tenth + 1) / RISK_BINS).round(2))
        .agg(pl.len().alias("cases"), pl.mean("predicted", "happened"))
        .sort("risk_from")
    )


def calibration_error(risk: Floats, happened: Flags) -> float | None:
    """The gap between the two columns of `calibration_table`, averaged over the cases."""
    table = calibration_table(risk, happened)
    return share(float(((table["predicted"] - table["happened"]).abs() * table["cases"]).sum()), len(risk))
