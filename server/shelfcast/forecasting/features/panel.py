"""All that is known on the as-of date, cleaned and laid out as arrays of series by period."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from shelfcast.arrays import Flags, Floats, Ints
from shelfcast.cores import on_all_cores
from shelfcast.errors import InputError
from shelfcast.forecasting.effects.cold_start import borrowed_levels
from shelfcast.forecasting.effects.estimation import Effects, estimate_effects
from shelfcast.forecasting.effects.evidence import Evidence, lump_sizes
from shelfcast.forecasting.history.bulk import bulk_sales
from shelfcast.forecasting.history.censoring import uncensor
from shelfcast.forecasting.history.conditions import Conditions, lay_out_conditions
from shelfcast.forecasting.history.groups import Groups
from shelfcast.forecasting.history.occasions import lay_out_occasions
from shelfcast.forecasting.history.offers import Offers, lay_out_offers
from shelfcast.forecasting.history.opening import store_opening
from shelfcast.forecasting.history.overrides import Overrides, lay_out_overrides
from shelfcast.forecasting.history.sales import lay_out_sales, past_rows
from shelfcast.forecasting.history.silence import Silence, find_silences
from shelfcast.forecasting.history.timeline import HISTORY_DAYS, Timeline
from shelfcast.forecasting.smoothing import latest, ratio
from shelfcast.periods import Calendar
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import sold_whole

MOST_CHAIN_CELLS = 100_000_000  # series times past periods: about 5 GB


@dataclass(frozen=True)
class Panel:
    timeline: Timeline
    groups: Groups
    # (series, past periods)
    demand: Floats  # per fully open period
    trust: Floats  # 0 where demand is unknown, up to 1
    last_sale: Ints  # the last period with a sale, up to and including each period, or -1
    last_seen: Ints  # the same for known demand
    silence: Silence
    # (series,)
    whole: Flags
    lump: Floats
    borrowed_level: Floats
    borrowed_variance: Floats
    # (stores, periods)
    open: Floats
    event: Floats
    offers: Offers
    conditions: Conditions
    overrides: Overrides
    effects: Effects


def chain_panel(tables: Tables, calendar: Calendar) -> Panel:
    """The past of all series together, for what compares them. The more there are, the less of it is read."""
    periods = MOST_CHAIN_CELLS // tables.stock.height
    if periods < HISTORY_DAYS // calendar.period.days:
        tables = replace(tables, sales=tables.sales.filter(pl.col("date") >= calendar.start(-periods)))
    return build_panel(tables, calendar, horizon=0)


def build_panel(tables: Tables, calendar: Calendar, horizon: int) -> Panel:
    rows = past_rows(tables.sales, calendar)
    timeline, groups = Timeline.covering(rows, calendar, horizon), Groups.of(tables)
    rows, past = rows.filter(pl.col("date") >= timeline.first_day), timeline.past
    parts: list[Callable[[Groups, Timeline], Any]] = [
        partial(lay_out_sales, rows, tables.items),
        partial(store_opening, rows, tables.store_days),
        partial(lay_out_occasions, tables),
        partial(lay_out_offers, tables),
        partial(lay_out_conditions, tables.store_days),
        partial(lay_out_overrides, tables.overrides),
    ]
    sales, opening, occasions, offers, conditions, overrides = on_all_cores(
        lambda lay_out: lay_out(groups, timeline), parts
    )

    reported = opening.reported[groups.store]
    has_reason = (offers.promoted[:, :past] > 0) | (occasions.event[groups.store, :past] > 0)
    on_offer = sales.listed & (reported > 0) & ~overrides.blocked
    on_offer &= ~bulk_sales(sales.sold, has_reason, groups.store)
    sold = ratio(sales.sold, reported) * on_offer
    if not sold.any():
        raise InputError(
            f"sales: no item in stock has sold on an open day before {calendar.as_of}, "
            "so there is nothing to forecast from. Check the as-of date."
        )
    demand, trust = uncensor(sold, sales.stockout, on_offer, offers.promoted, timeline)
    on_sale = on_offer & ((sales.stockout < 0.5) | (sold > 0))
    silence = find_silences(sold, on_sale, reported, offers.promoted, timeline)

    whole = sold_whole(tables, sales.sold)
    lump = lump_sizes(sold, whole)
    last_sale, shelved = latest(sold > 0), trust * ~silence.hindsight
    # A series starts with a sale by definition, so that period would make every launch look like a peak.
    evidence = Evidence.weigh(demand, shelved * (np.arange(past) > (sold > 0).argmax(1)[:, None]), lump)
    effects = estimate_effects(evidence, offers, conditions, occasions.recurring, groups, timeline)

    recent = shelved * np.exp(np.arange(-past, 0, dtype=np.float32) / (8 * timeline.week))
    level = ratio((demand * recent).sum(1), (np.exp(effects.offer[:, :past]) * recent).sum(1))
    return Panel(
        timeline,
        groups,
        demand,
        trust,
        last_sale,
        latest(trust > 0),
        silence,
        whole,
        lump,
        *borrowed_levels(level, level > 0, groups),
        opening.open,
        occasions.event,
        offers,
        conditions,
        overrides,
        effects,
    )
