"""What the chain sells, and who supplies it."""

from typing import NamedTuple

import numpy as np
import polars as pl

_SIZES = ("", " large", " organic", " value", " family")


class Category(NamedTuple):
    category: str
    supplier: str
    lead_time_days: int
    order_weekdays: str | None
    shelf_life_days: int | None
    typical_rate: float  # units a day in one store
    typical_price: float
    summer: float  # log lift at midsummer; negative where it sells in winter
    warmth: float  # log lift for each degree above the season's usual
    festive: float  # log lift just before a holiday
    products: str


_CATEGORIES = (
    Category("dairy", "Meadow Dairy", 2, "Mon Wed Fri", 14, 12, 1.6, 0.0, 0.0, 0.35,
             "Whole milk,Greek yogurt,Butter,Cheddar,Double cream,Oat drink,Mozzarella,Eggs"),
    Category("drinks", "Brook Beverages", 4, None, None, 9, 1.3, 0.35, 0.03, 0.3,
             "Still water,Cola,Orange juice,Lager,Lemonade,Iced tea,Tonic water,Cider"),
    Category("produce", "Valley Growers", 1, "Mon Wed Fri", 8, 7, 2.4, 0.1, 0.005, 0.25,
             "Bananas,Apples,Tomatoes,Potatoes,Carrots,Onions,Grapes,Peppers"),
    Category("pantry", "Harbour Wholesale", 5, None, None, 3, 1.9, -0.2, -0.015, 0.15,
             "Spaghetti,Tomato soup,Basmati rice,Ground coffee,Porridge oats,Olive oil,Honey,Black tea"),
    Category("frozen", "Polar Foods", 7, None, None, 2.5, 3.2, 0.6, 0.05, 0.1,
             "Vanilla ice cream,Ice lollies,Lemon sorbet,Ice cubes,Frozen berries,Choc ices"),
    Category("household", "Harbour Wholesale", 12, None, None, 0.5, 4.5, 0.0, 0.0, 0.0,
             "Washing-up liquid,Bin bags,Light bulbs,Batteries,Kitchen roll,Shoe polish"),
)  # fmt: skip


def draw_catalogue(count: int, rng: np.random.Generator) -> pl.DataFrame:
    """One row per item: the columns of `items` and `suppliers`, and the hidden traits of its demand."""
    rank, kind = np.divmod(np.arange(count), len(_CATEGORIES))
    rows = pl.DataFrame([category._asdict() for category in _CATEGORIES])[kind]
    names = [_name(products.split(","), n) for products, n in zip(rows["products"], rank, strict=True)]
    rate = rows["typical_rate"].to_numpy() * rng.lognormal(0, 0.7, count)
    price = np.round(rows["typical_price"].to_numpy() * rng.lognormal(0, 0.3, count), 1) + 0.09
    unit_cost = np.round(price * rng.uniform(0.6, 0.75, count), 2)
    by_weight = (rows["category"] == "produce").to_numpy()
    pack = np.array([2.0, 6, 12, 24])[np.digitize(rate, [1, 6, 20])]
    return rows.with_columns(
        sku=pl.Series([name.upper().replace(" ", "-") for name in names]),
        name=pl.Series(names),
        fractional=by_weight,
        price=price.round(2),
        unit_cost=unit_cost,
        holding_cost=np.round(unit_cost * 0.005, 4),
        shortage_cost=np.round(price - unit_cost, 2),
        pack_size=pl.Series(np.where(by_weight, np.nan, pack)).fill_nan(None),
        moq=np.where(by_weight, 2.0, pack * (rng.random(count) < 0.2) * 2),
        rate=rate,
        elasticity=rng.uniform(1.2, 2.8, count),
        lumpiness=rng.uniform(0.03, 0.25, count),  # variance of the day's own multiplier
    )


def _name(products: list[str], rank: int) -> str:
    variant, product = divmod(int(rank), len(products))
    line, size = divmod(variant, len(_SIZES))
    return products[product] + _SIZES[size] + (f" {line + 1}" if line else "")
