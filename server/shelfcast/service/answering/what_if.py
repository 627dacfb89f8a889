"""One series as it would be with another stock level, delivery, price or promotion."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

import polars as pl

from shelfcast.arrays import Ints
from shelfcast.errors import InputError
from shelfcast.forecasting.what_if import OfferChange, Promotion
from shelfcast.planning.position import Position


@dataclass(frozen=True)
class WhatIf:
    source: str  # names it in errors
    on_hand: float | None = None
    deliveries: list[tuple[date, float]] = field(default_factory=list)
    without_open_orders: bool = False
    prices: list[tuple[date, float]] = field(default_factory=list)
    promotions: list[Promotion] | None = None  # None keeps the stored ones

    def check(self, as_of: date, supplies: bool) -> None:
        """`supplies`: the series is a warehouse's."""
        if supplies and (self.prices or self.promotions is not None):
            raise InputError(
                f"{self.source}: a warehouse's demand is its stores' orders, so it has no price or promotion"
            )
        days = {
            "deliveries[{}].due": [due for due, _ in self.deliveries],
            "prices[{}].start": [start for start, _ in self.prices],
            "promotions[{}].end": [each.end for each in self.promotions or ()],
        }
        for name, given in days.items():
            if given and (day := min(given)) < as_of:
                name = name.format(given.index(day))
                raise InputError(f"{self.source}.{name} is {day}, which is before the as-of date, {as_of}")

    def offer_change(self, as_of: date, reads_stock: bool) -> OfferChange | None:
        """None if the forecast stands. `reads_stock`: it depends on whether this shelf is empty."""
        empty = self.on_hand <= 0 if reads_stock and self.on_hand is not None else None
        if empty is None and not self.prices and self.promotions is None:
            return None
        ahead = self.promotions and [replace(each, start=max(each.start, as_of)) for each in self.promotions]
        return OfferChange(sorted(self.prices), ahead, empty)


def changed_position(
    position: Position, stock: pl.DataFrame, rows: Ints, what_ifs: Sequence[WhatIf], as_of: date
) -> Position:
    """The position of each of `rows`, with its what-if."""
    position, reserved = position.take(rows), stock["reserved"]
    for place, (row, what_if) in enumerate(zip(rows.tolist(), what_ifs, strict=True)):
        if what_if.on_hand is not None:
            position.available[place] = max(what_if.on_hand - reserved[row], 0)
        if what_if.without_open_orders:
            position.arriving[place] = 0
        for due, quantity in what_if.deliveries:
            if (day := (due - as_of).days) < position.arriving.shape[1]:
                position.arriving[place, day] += quantity
    return position
