"""Times PredictStock beside a bare grpcio echo. Each server has a process of its own, and they take turns."""

import multiprocessing
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory

import grpc

from shelfcast_client import Client, Rows
from shelfcast_client.v1.forecast_pb2 import PredictStockRequest, Series
from shelfcast_client.v1.forecast_pb2_grpc import ForecastServiceStub

AS_OF, STORES, ITEMS, HORIZON = date(2025, 10, 6), 10, 100, 28
ROUNDS = 10


def run_echo(parent: Connection) -> None:
    server = grpc.server(ThreadPoolExecutor(4))
    echo = {"Echo": grpc.unary_unary_rpc_method_handler(lambda request, _: request)}
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler("bench", echo)])
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    parent.send(address)
    parent.poll(None)


def run_shelfcast(parent: Connection) -> None:
    from shelfcast.cli.running import running
    from shelfcast.service.clock import Clock
    from shelfcast.service.service import Settings
    from shelfcast.settings import Places, Recipe
    from shelfcast.simulation import simulate_chain

    tables = simulate_chain(AS_OF, stores=STORES, items=ITEMS, days=365).tables
    settings = Settings(Clock(AS_OF), recipe=Recipe(steps=20))  # the weights do not change the timings
    with (
        TemporaryDirectory() as home,
        running(Places(Path(home), port=0), settings, tables) as service,
    ):
        parent.send(service.address)
        parent.poll(None)


def start(server: Callable[[Connection], None]) -> tuple[str, Connection]:
    """The server runs until the connection closes."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    context.Process(target=server, args=[theirs]).start()
    theirs.close()
    return ours.recv(), ours


def timed(cases: dict[str, tuple[Callable[[], object], int]]) -> dict[str, list[float]]:
    """Milliseconds for each call. The first round warms up, and is not counted."""
    times: dict[str, list[float]] = {name: [] for name in cases}
    for round_ in range(ROUNDS + 1):
        for name, (call, calls) in cases.items():
            for _ in range(calls):
                started = time.perf_counter()
                call()
                if round_:
                    times[name].append((time.perf_counter() - started) * 1000)
    return times


def measure(echo_address: str, address: str) -> dict[str, list[float]]:
    client, stub = Client(address), ForecastServiceStub(grpc.insecure_channel(address))
    series = [Series(store=each.store, sku=each.sku) for each in client.at_risk()]
    one, all_ = (PredictStockRequest(series=some, horizon=HORIZON) for some in (series[:1], series))
    assert [len(each.stockout_risk) for each in stub.PredictStock(all_).predictions] == [HORIZON] * 1000
    echo, payload = grpc.insecure_channel(echo_address).unary_unary("/bench/Echo"), one.SerializeToString()
    first, units = {"store": series[0].store, "sku": series[0].sku}, count(1)

    def after_pushing(table: str, **row: object) -> Callable[[], object]:
        def call() -> object:
            client.push(Rows(table, [first | row | {"quantity": next(units)}], skus=[first["sku"]]))
            return stub.PredictStock(all_)

        return call

    warm = {
        "bare grpcio echo": (lambda: echo(payload), 500),
        "PredictStock, 1 series": (lambda: stub.PredictStock(one), 500),
        "PredictStock, 1,000 series": (lambda: stub.PredictStock(all_), 50),
    }
    changed = {
        "push a delivery, then 1,000 series": (after_pushing("open_orders", due=AS_OF), 1),
        "push a sale, then 1,000 series": (after_pushing("sales", date=AS_OF - timedelta(days=1)), 1),
    }
    return timed(warm) | timed(changed)


def main() -> None:
    (echo_address, echo), (address, service) = start(run_echo), start(run_shelfcast)
    with echo, service:
        times = measure(echo_address, address)
    floor = statistics.median(times["bare grpcio echo"])
    print("| Call | Median, ms | p99, ms | Times the echo |\n|---|--:|--:|--:|")
    for name, each in times.items():
        median = statistics.median(each)
        p99 = f"{statistics.quantiles(each, n=100)[-1]:.3f}" if len(each) >= 100 else "-"
        print(f"| {name} | {median:.3f} | {p99} | {median / floor:,.1f} |")


if __name__ == "__main__":
    main()
