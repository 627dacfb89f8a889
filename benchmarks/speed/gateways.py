"""How soon a second gateway on the same PostgreSQL reflects a push to the first."""

import time

from benchmarks.processes import serve
from benchmarks.speed.table import CLIENT, Timing, at_most
from shelfcast.embedded.home import running_home
from shelfcast.embedded.postgres import address_in
from shelfcast_client import Client, Rows

PUSHES, PATIENCE = 5, 600


def follow(session, recipe):
    chain, timing = session.chain, Timing()
    store, sku = series = chain.series[0]
    place = [
        "--database",
        address_in(running_home(chain.scratch / "home")),
        "--home",
        chain.scratch / "second",
    ]

    def caught_up():
        expected, deadline = session.client.predict_stock([series])[0], time.monotonic() + PATIENCE
        while other.predict_stock([series])[0] != expected:
            assert time.monotonic() < deadline, "the second gateway does not follow"
            time.sleep(0.005)

    with serve(*place, "--as-of", chain.as_of, *recipe) as second, Client(second.address) as other:
        for turn in range(PUSHES):
            session.push(Rows("stock", [{"store": store, "sku": sku, "on_hand": 9000 + turn}], skus=[sku]))()
            timing.add(caught_up)
    target = at_most(max(timing.seconds), 1, "s at worst")
    session.table.add(
        "A second gateway follows a push of stock", chain.size, {CLIENT: timing}, targets=[target]
    )
