"""Sales histories for situations, and rows to go with them."""

import pytest

from tests.shops import day

DAYS = 210

given = pytest.mark.given


def steady(rate, then=()):
    """`rate` every day, ending in the days of `then`."""
    return [rate] * (DAYS - len(then)) + list(then)


def span(first, last, **columns):
    return {"start": day(first), "end": day(last), **columns}


def each_day(offsets, **columns):
    return [{"date": day(offset), **columns} for offset in offsets]


def first_week(item):
    """Forecast demand per day."""
    return item["demand"][:7].mean()
