"""A small chain, and ways to look at a service that holds it."""

import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import grpc
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from shelfcast_client import ShelfcastError
from tests.report.pages import inert, table_in
from tests.shops import Shop

STEPS = 10
SHELFCAST = str(Path(sys.executable).with_name("shelfcast"))
MILK, TEA, SOUTH_MILK = ("north", "milk"), ("north", "007"), ("south", "milk")


def chain():
    """Milk sells 10 a day and is short in both stores. Tea sells 2 a day, and there is plenty."""
    shop = Shop()
    shop.item(store="north", sku="milk", on_hand=65, terms=[{"supplier": "dairy", "pack_size": 6}])
    shop.item(store="north", sku="rice", on_hand=55, terms=[{"supplier": "mill"}, {"supplier": "another"}])
    shop.item(store="north", sku="007", sales=[2] * 56, on_hand=500)
    shop.item(store="south", sku="milk", on_hand=45)
    return shop


def one(client, series, horizon=28):
    [prediction] = client.predict_stock([series], horizon)
    return prediction


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


@contextmanager
def refused(code, match):
    with pytest.raises(ShelfcastError, match=match) as refusal:
        yield
    assert refusal.value.code == grpc.StatusCode[code]


def shelfcast(*arguments, program=SHELFCAST, **options):
    return subprocess.run([program, *map(str, arguments)], capture_output=True, text=True, **options)


def fetch(url):
    with build_opener(ProxyHandler({})).open(url, timeout=60) as page:
        return page.read().decode()


def assert_same_plan(first, second):
    for name in ("forecast", "orders", "transfers", "alerts"):
        assert_frame_equal(*(pl.read_csv(folder / f"{name}.csv") for folder in (first, second)), abs_tol=2e-3)
    assert pl.read_csv(first / "orders.csv").height > 0
    pages = first / "report.html", second / "report.html"
    assert inert(pages[0], "facts") == inert(pages[1], "facts")
    for name in ("series", "orders", "moves"):
        assert_frame_equal(*(table_in(page, name).select(pl.exclude("rank")) for page in pages), abs_tol=0.02)
