"""Changes to one series, for one answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from shelfcast_client.v1 import forecast_pb2 as pb


@dataclass(frozen=True)
class Promotion:
    """Both days included. With no `discount`, from 0 to 1, it is as deep as the stored ones usually are."""

    start: date
    end: date
    discount: float | None = None
    kind: str = ""


@dataclass(frozen=True, kw_only=True)
class WhatIf:
    """Whatever is left out stays as it is stored."""

    on_hand: float | None = None
    deliveries: Mapping[date, float] = field(default_factory=dict)  # on top of the open orders
    without_open_orders: bool = False
    prices: Mapping[date, float] = field(default_factory=dict)  # each holds from its day on
    promotions: Sequence[Promotion] | None = None  # in place of the stored ones: [] cancels those

    def __post_init__(self) -> None:
        for name in ("deliveries", "prices"):
            if not isinstance(getattr(self, name), Mapping):
                raise TypeError(f"{name} must be a dict from dates to numbers")

    def message(self) -> pb.WhatIf:
        return pb.WhatIf(
            on_hand=self.on_hand,
            deliveries=[
                pb.Delivery(due=str(due), quantity=units)
                for due, units in self.deliveries.items()
                if units != 0
            ],
            without_open_orders=self.without_open_orders,
            prices=[pb.PriceChange(start=str(start), price=price) for start, price in self.prices.items()],
            promotions=[
                pb.Promotion(start=str(each.start), end=str(each.end), discount=each.discount, kind=each.kind)
                for each in self.promotions or ()
            ],
            without_promotions=self.promotions is not None,
        )


def series_message(store: str, sku: str, what_if: WhatIf | None = None, *, usual: WhatIf | None) -> pb.Series:
    chosen = what_if or usual
    return pb.Series(store=store, sku=sku, what_if=chosen.message() if chosen else None)
