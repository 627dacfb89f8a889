"""From what-if messages to checked values."""

from collections.abc import Iterable
from datetime import date

from shelfcast.errors import InputError
from shelfcast.forecasting.what_if import Promotion
from shelfcast.gateway.ids import check_id
from shelfcast.gateway.pushes import date_in
from shelfcast.service.answering.what_if import WhatIf
from shelfcast.tables.cells import LARGEST_NUMBER
from shelfcast.tables.schema import FIRST_DAY, LAST_DAY
from shelfcast_client.v1 import forecast_pb2 as pb

MOST_CHANGES = 100_000


def read_what_ifs(series: Iterable[pb.Series]) -> dict[int, WhatIf]:
    """By the place of their series in the request."""
    given = {place: each.what_if for place, each in enumerate(series) if each.HasField("what_if")}
    changes = sum(len(each.deliveries) + len(each.prices) + len(each.promotions) for each in given.values())
    if changes > MOST_CHANGES:
        raise InputError(f"series: a call may hold {MOST_CHANGES:,} deliveries, prices and promotions in all")
    return {place: _what_if(f"series[{place}].what_if", each) for place, each in given.items()}


def _what_if(name: str, given: pb.WhatIf) -> WhatIf:
    promotions = [_promotion(f"{name}.promotions[{n}]", each) for n, each in enumerate(given.promotions)]
    return WhatIf(
        name,
        _number(f"{name}.on_hand", given.on_hand) if given.HasField("on_hand") else None,
        [_delivery(f"{name}.deliveries[{n}]", each) for n, each in enumerate(given.deliveries)],
        given.without_open_orders,
        _prices(f"{name}.prices", given.prices),
        promotions if promotions or given.without_promotions else None,
    )


def _delivery(name: str, given: pb.Delivery) -> tuple[date, float]:
    return _day(f"{name}.due", given.due), _above_zero(f"{name}.quantity", given.quantity)


def _prices(name: str, given: Iterable[pb.PriceChange]) -> list[tuple[date, float]]:
    prices: dict[date, float] = {}
    for n, each in enumerate(given):
        if (start := _day(f"{name}[{n}].start", each.start)) in prices:
            raise InputError(f"{name}[{n}].start: {start} has two prices")
        prices[start] = _above_zero(f"{name}[{n}].price", each.price)
    return list(prices.items())


def _promotion(name: str, given: pb.Promotion) -> Promotion:
    start = _day(f"{name}.start", given.start)
    end = LAST_DAY if given.end == str(date.max) else _day(f"{name}.end", given.end)  # open-ended
    if end < start:
        raise InputError(f"{name}.end is before its start")
    if given.kind:
        check_id(f"{name}.kind", given.kind)
    discount = _number(f"{name}.discount", given.discount, 1) if given.HasField("discount") else None
    return Promotion(start, end, discount, given.kind.strip() or None)


def _above_zero(name: str, value: float) -> float:
    if value == 0:
        raise InputError(f"{name} is missing or 0, and must be above 0")
    return _number(name, value)


def _number(name: str, value: float, most: float = LARGEST_NUMBER) -> float:
    if not 0 <= value <= most:
        raise InputError(f"{name} is {value:g}, and must be from 0 to {most:,.0f}")
    return value


def _day(name: str, text: str) -> date:
    if not (day := date_in(name, text)):
        raise InputError(f"{name} is missing: give a date such as 2025-04-30")
    if not FIRST_DAY <= day <= LAST_DAY:
        raise InputError(f"{name} is {day}, and must be between {FIRST_DAY.year} and {LAST_DAY.year}")
    return day
