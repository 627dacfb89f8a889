"""A steady mix of calls on a simulated chain. Prints each minute's calls, errors and memory.

python -m benchmarks.soak [MINUTES]
"""

import itertools
import sys
import time
from collections import Counter
from datetime import timedelta

import numpy as np

from benchmarks.common import AS_OF
from benchmarks.processes import simulated_service
from shelfcast_client import Client, Rows, ShelfcastError

CALLS_A_SECOND = 50


def calls(client, series):
    """Of every 500 calls, one changes the sales, five change the stock, one drafts, and the rest read."""
    rng = np.random.default_rng(0)
    for turn in itertools.count(1):
        store, sku = series[rng.integers(len(series))]
        row, amount = {"store": store, "sku": sku}, int(rng.integers(1, 60))
        if turn % 500 == 1:
            sale = row | {"date": AS_OF - timedelta(1), "quantity": amount}
            yield lambda sale=sale: client.push(Rows("sales", [sale], skus=[sale["sku"]]))
        elif turn % 500 == 250:
            yield client.draft_orders
        elif turn % 100 == 0:
            stock = row | {"on_hand": amount}
            yield lambda stock=stock: client.push(Rows("stock", [stock], skus=[stock["sku"]]))
        elif turn % 20 == 0:
            yield lambda: client.at_risk(int(rng.integers(1, 29)), limit=50)
        else:
            yield lambda key=(store, sku): client.predict_stock([key], int(rng.integers(1, 29)))


def soak(client, series, process, minutes):
    print(
        "| Minute | Calls | Errors | Gateway, MiB | Triton and PostgreSQL, MiB | Open files |\n"
        + "|---" * 6
        + "|"
    )
    work, failed = calls(client, series), 0
    for minute in range(1, minutes + 1):
        outcomes, end = Counter(), time.monotonic() + 60
        while time.monotonic() < end:
            try:
                next(work)()
                outcomes["OK"] += 1
            except ShelfcastError as error:
                outcomes[error.code.name] += 1
            time.sleep(1 / CALLS_A_SECOND)
        own = process.memory_full_info().pss >> 20
        servers = sum(child.memory_full_info().pss for child in process.children(recursive=True)) >> 20
        failed += (errors := outcomes.total() - outcomes["OK"])
        print(
            f"| {minute} | {outcomes.total()} | {errors} | {own} | {servers} | {process.num_fds()} |",
            flush=True,
        )
    return failed


def main(minutes=20):
    with (
        simulated_service(stores=3, items=60) as service,
        Client(service.address, retries=0) as client,
    ):
        series = [(each.store, each.sku) for each in client.at_risk()]
        return soak(client, series, service.process, int(minutes))


if __name__ == "__main__":
    sys.exit(bool(main(*sys.argv[1:])))
