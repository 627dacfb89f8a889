"""Drawing a chain's demand, and trading it through shelves that a min/max rule fills."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import polars as pl

from shelfcast.arrays import Floats
from shelfcast.simulation.catalogue import draw_catalogue
from shelfcast.simulation.offers import draw_offers
from shelfcast.simulation.shelf import Shelves
from shelfcast.simulation.trading_days import COUNTRY, TradingDays, draw_trading_days, drift
from shelfcast.tables.schema import Tables
from shelfcast.tables.validation import build_tables

DAYS_AHEAD = 120
_PLACES = ("Castlegate", "Harbourside", "Millfield", "Northgate", "Old-Market", "Riverside")
_CUSTOMERS_A_DAY = 900
_NEWEST_LAUNCHES = (-3, 9, 40, 150)  # days before the as-of date; the first item has yet to sell


@dataclass(frozen=True)
class Chain:
    as_of: date
    tables: Tables  # as known on the morning of `as_of`
    first_day: date
    demand: Floats  # (series, days from `first_day` to DAYS_AHEAD after `as_of`), in the order of `stock`

    def demand_from(self, start: date, days: int) -> Floats:
        """What customers wanted, or will want, on those days: shape (series, days)."""
        return self.demand[:, (start - self.first_day).days :][:, :days]


def simulate_chain(as_of: date, seed: int = 0, stores: int = 3, items: int = 60, days: int = 730) -> Chain:
    """A chain with `days` of history, in which every store sells every item."""
    rng = np.random.default_rng(seed)
    first_day = as_of - timedelta(days=days)
    dates = pl.date_range(first_day, as_of + timedelta(days=DAYS_AHEAD - 1), eager=True)
    names = pl.Series("store", sorted(_store_name(number) for number in range(stores)))
    catalogue = draw_catalogue(items, rng)
    launch = np.zeros(items, int)
    new = _NEWEST_LAUNCHES[: items // 12]
    launch[items - len(new) :] = np.maximum(days - np.array(new, int), 0)
    catalogue = catalogue.with_columns(launch=launch).sort("sku")
    series = names.to_frame().join(catalogue, how="cross", maintain_order="left_right")

    trading = draw_trading_days(dates, stores, rng)
    offers = draw_offers(catalogue, dates, rng)
    usual = _usual_demand(catalogue, trading, rng)
    demand = _draw_demand(series, usual * np.tile(offers.lift, (stores, 1)), rng)
    shelves = _trade(series, demand, usual, dates.dt.weekday().to_numpy()[:days])

    keys = series.select("store", "sku")
    stockout = shelves.stockout * (usual > 0)
    row, day = np.nonzero((shelves.sold + stockout)[:, :days])
    sales = keys[row].with_columns(
        date=dates[day], quantity=shelves.sold[row, day].round(3), stockout=stockout[row, day].round(2)
    )
    row, day = np.nonzero(shelves.received[:, days:])
    open_orders = series[row].with_columns(
        quantity=shelves.received[row, days + day].round(3),
        due=dates[days + day],
        order_id=pl.Series([f"PO-{1001 + number}" for number in range(len(row))], dtype=pl.String),
    )
    raw = {
        "sales": sales.sort("date", maintain_order=True),
        "stock": keys.with_columns(on_hand=shelves.on_hand.round(3)),
        "open_orders": open_orders,
        "items": catalogue,
        "suppliers": catalogue,
        "prices": offers.prices,
        "promotions": offers.promotions,
        "store_days": _store_days(names, dates, trading, as_of, rng),
        "stores": names.to_frame().with_columns(country=pl.lit(COUNTRY)),
    }
    return Chain(as_of, build_tables(raw), first_day, demand)


def _store_name(number: int) -> str:
    round_, place = divmod(number, len(_PLACES))
    return _PLACES[place] + (f"-{round_ + 1}" if round_ else "")


def _usual_demand(catalogue: pl.DataFrame, trading: TradingDays, rng: np.random.Generator) -> Floats:
    """Expected demand before offers, shape (series, days). It is zero before a launch and on closed days."""
    stores, days = trading.traffic.shape
    traits = catalogue.select("rate", "summer", "warmth", "festive", "launch").to_numpy()
    rate, summer, warmth, festive, launch = traits.T[:, :, None]
    fashion = drift(rng, (catalogue.height, days), 120, 0.15)
    chain_wide = rate * np.exp(summer * trading.summer + festive * trading.festive + fashion)
    local = trading.traffic[:, None] * np.exp(warmth * trading.warmth[:, None])
    taste = rng.lognormal(0, 0.25, (stores, catalogue.height, 1))
    usual: Floats = chain_wide * local * taste * (np.arange(days) >= launch)
    return usual.reshape(-1, days)


def _draw_demand(series: pl.DataFrame, expected: Floats, rng: np.random.Generator) -> Floats:
    lumpiness = series["lumpiness"].to_numpy()[:, None]
    baskets = rng.poisson(expected * rng.gamma(1 / lumpiness, lumpiness, expected.shape))
    weighed = np.round(rng.gamma(4 * baskets, 1 / 4), 3)
    return np.where(series["fractional"].to_numpy()[:, None], weighed, baskets)


def _trade(series: pl.DataFrame, demand: Floats, usual: Floats, weekdays: Floats) -> Shelves:
    """Trade through the history. The buyer knows each item's recent level, but not of the offers to come."""
    lead, launch = series["lead_time_days"].to_numpy(), series["launch"].to_numpy()
    step, moq = series["pack_size"].fill_null(0.5).to_numpy(), series["moq"].to_numpy()
    often = series["order_weekdays"].is_not_null().to_numpy()
    cover = lead + np.where(often, 3, 7)
    rows = np.arange(series.height)
    level = np.take_along_axis(usual, launch[:, None] + np.arange(14), axis=1).mean(axis=1)
    life = series["shelf_life_days"].cast(pl.Float64).fill_null(np.inf).to_numpy()
    shelves = Shelves(np.ceil(level * cover) * (launch == 0), life, demand.shape[1])
    for day, weekday in enumerate(weekdays):
        ordering = np.where(often, weekday in (1, 3, 5), weekday == 1 + rows % 5) & (day + cover >= launch)
        maximum = 1.15 * level * cover + 1.5 * np.sqrt(level * cover)
        position = shelves.on_hand + shelves.on_order(day)
        wanted = np.ceil(np.maximum(maximum - position, moq) / step) * step
        due = np.maximum(day + lead, launch)
        due += usual[rows, due] == 0  # nobody is in to take a delivery
        shelves.received[rows, due] += wanted * (ordering & (position < 0.9 * maximum))
        shelves.trade(day, demand[:, day])
        level += (usual[:, day] - level) * (day >= launch) / 21
    return shelves


def _store_days(
    names: pl.Series, dates: pl.Series, trading: TradingDays, as_of: date, rng: np.random.Generator
) -> pl.DataFrame:
    days = names.to_frame().join(dates.to_frame("date"), how="cross", maintain_order="left_right")
    measured = {
        "footfall": rng.poisson(_CUSTOMERS_A_DAY * trading.traffic),
        "good_weather": trading.rain == 0,
        "temperature": (11 + 7 * trading.summer + trading.warmth).round(1),
        "precipitation": trading.rain.round(1),
    }
    past = {name: pl.when(pl.col("date") < as_of).then(pl.Series(v.ravel())) for name, v in measured.items()}
    return days.with_columns(closed=trading.closed.ravel(), **past)
