"""PredictStock: from memory, with a what-if, and just after new sales."""

import itertools
from datetime import timedelta

import polars as pl

from benchmarks.speed.chains import HORIZON
from benchmarks.speed.table import CLIENT, GRPC, Timing, at_least, at_most, in_turns
from shelfcast_client import Promotion, Rows, WhatIf
from shelfcast_client.v1.forecast_pb2 import PredictStockRequest

BATCH = 1000
ECHO, MLSERVER = "echo", "MLServer"


def predictions(session, rivals):
    chain, every = session.chain, session.chain.series
    batch = every[:: max(len(every) // BATCH, 1)][:BATCH]  # from all over the chain
    payload = _request(batch[:1]).SerializeToString()
    echo = {ECHO: lambda: rivals.echo(payload)}

    timed = in_turns(_calls(session, batch[:1]) | echo | {MLSERVER: rivals.lightgbm(1)}, rounds=20)
    ours = timed[GRPC]
    targets = [
        at_most(ours.median / timed[ECHO].median, 3, "times the echo"),
        at_most(ours.p99 / timed[ECHO].p99, 3, "times its p99"),
        at_most(ours.median / timed[MLSERVER].median, 1, "of MLServer's time"),
    ]
    peers = {name: timed[name] for name in (ECHO, MLSERVER)}
    session.table.add("Predict 1 series", chain.size, timed, peers, targets)

    calls = _calls(session, batch)
    timed = in_turns(calls | {MLSERVER: rivals.lightgbm(len(batch) * HORIZON)}, rounds=5)
    work, peer = f"Predict {len(batch):,} series", timed[MLSERVER]
    alone, together = _after_new_sales(session, calls)
    for name, timings in {
        work: timed,
        f"{work} just after a day's sales": alone,
        f"Push a day's sales of every store, and predict {len(batch):,} series": together,
    }.items():
        ratio = peer.median / timings[GRPC].median
        # The network ran inside the push, so the call alone is no test of it.
        targets = [] if timings is alone else [at_least(ratio, 2, "times its series a second")]
        if timings is together and len(every) > len(batch):
            targets.append(f"{ratio * len(every) / len(batch):.3g} times, counting all that were forecast")
        session.table.add(name, chain.size, timings, {MLSERVER: peer}, targets)

    for kind, (fields, stated) in _what_ifs(chain.as_of).items():
        if not (series := _priced(chain) if kind == "price" else batch):
            continue
        timed = in_turns(_asking_what_if(session, series, fields, stated) | echo)
        ratio = timed[GRPC].median / timed[ECHO].median
        targets = [at_most(ratio, 20, "times the echo")] if kind == "promotion" else []
        session.table.add(f"What-if: another {kind}", chain.size, timed, {ECHO: timed[ECHO]}, targets)


def _priced(chain):
    """Only a series that has a price can be given another."""
    if "prices" not in chain.frames:
        return []
    prices = chain.frames["prices"].filter(pl.col("start") < chain.as_of)
    key = [name for name in ("store", "sku") if name in prices]
    return chain.frames["stock"].join(prices, on=key, how="semi").select("store", "sku").rows()


def _request(series, **more):
    keys = [{"store": store, "sku": sku, **more} for store, sku in series]
    return PredictStockRequest(series=keys, horizon=HORIZON)


def _calls(session, series):
    request = _request(series)
    answered = session.rpc.PredictStock(request).predictions
    assert [len(each.stockout_risk) for each in answered] == [HORIZON] * len(series)
    return {
        GRPC: lambda: session.rpc.PredictStock(request),
        CLIENT: lambda: session.client.predict_stock(series, HORIZON),
    }


def _after_new_sales(session, calls):
    """The last day is pushed again with other quantities, so the network must run for every series."""
    last_day = session.chain.as_of - timedelta(days=1)
    sales = session.chain.frames["stock"].select("store", "sku", date=last_day)
    alone, together = {}, {}
    for turn, interface in enumerate(session.turns(calls, together)):
        quantity = (pl.int_range(pl.len()) + turn) % 5 + 1
        push = session.push(Rows("sales", sales.with_columns(quantity=quantity)), interface)
        pushing, asking = Timing().add(push), alone.setdefault(interface, Timing()).add(calls[interface])
        together[interface].seconds.append(pushing.median + asking.seconds[-1])
    return alone, together


def _what_ifs(as_of):
    """From a number between 0 and 1, the request's fields and the client's."""
    start, end = as_of + timedelta(days=1), as_of + timedelta(days=7)
    return {
        "stock level": (lambda x: {"on_hand": 99 * x}, lambda x: WhatIf(on_hand=99 * x)),
        "delivery": (
            lambda x: {"deliveries": [{"due": str(end), "quantity": 99 * x}]},
            lambda x: WhatIf(deliveries={end: 99 * x}),
        ),
        "price": (
            lambda x: {"prices": [{"start": str(start), "price": 1 + x}]},
            lambda x: WhatIf(prices={start: 1 + x}),
        ),
        "promotion": (
            lambda x: {"promotions": [{"start": str(start), "end": str(end), "discount": x / 2}]},
            lambda x: WhatIf(promotions=[Promotion(start, end, discount=x / 2)]),
        ),
    }


def _asking_what_if(session, series, fields, stated):
    """Each call has another series and another number, so that no cache of answers could help."""
    asked = zip(itertools.cycle(series), (n * 0.618034 % 1 for n in itertools.count(1)), strict=False)

    def by_stub():
        key, number = next(asked)
        assert not session.rpc.PredictStock(_request([key], what_if=fields(number))).predictions[0].error

    def by_client():
        key, number = next(asked)
        session.client.predict_stock([key], HORIZON, what_if=stated(number))

    return {GRPC: by_stub, CLIENT: by_client}
