"""A running service, with each way of calling it."""

from contextlib import contextmanager
from dataclasses import dataclass
from types import SimpleNamespace

from benchmarks.processes import SHELFCAST, Server, run, serve
from benchmarks.speed.chains import Chain
from benchmarks.speed.rivals import channel_to
from benchmarks.speed.table import CLIENT, Table, Timing, in_turns
from shelfcast_client import Client
from shelfcast_client.v1.data_pb2_grpc import DataServiceStub
from shelfcast_client.v1.forecast_pb2_grpc import ForecastServiceStub
from shelfcast_client.v1.model_pb2_grpc import ModelServiceStub
from shelfcast_client.v1.replenishment_pb2_grpc import ReplenishmentServiceStub
from shelfcast_client.v1.signals_pb2_grpc import SignalsServiceStub

SLOW_SECONDS, REPEAT_SECONDS, MOST_REPEATS = 3, 1, 5
_STUBS = (
    DataServiceStub,
    ForecastServiceStub,
    ModelServiceStub,
    ReplenishmentServiceStub,
    SignalsServiceStub,
)


@dataclass(frozen=True)
class Session:
    table: Table
    chain: Chain
    server: Server
    client: Client
    rpc: SimpleNamespace  # the generated stubs' methods
    thorough: bool

    def command(self, *words):
        run(SHELFCAST, *words, "--server", self.server.address)

    def quick(self, work, calls, size=None):
        """For calls that change nothing. `calls` is by interface."""
        self.table.add(work, size or self.chain.size, in_turns(calls, rounds=4))

    def slow(self, work, calls, before=lambda: None):
        """`before` makes work for each call, and is not timed."""
        timings = {}
        for interface in self.turns(calls, timings):
            before()
            timings[interface].add(calls[interface])
        self.table.add(work, self.chain.size, timings)

    def turns(self, interfaces, timings):
        """Whose turn it is to add to `timings`. Beside seconds of work the interface makes no difference."""
        for interface in interfaces:
            seconds = timings.setdefault(interface, Timing()).seconds
            while sum(seconds) < REPEAT_SECONDS and len(seconds) < MOST_REPEATS:
                yield interface
            if min(seconds) > SLOW_SECONDS and not self.thorough:
                return

    def push(self, rows, interface=CLIENT):
        """Gives a function that pushes. The stub gets its messages ready-made."""
        if interface == CLIENT:
            return lambda: _answered(self.client.push(rows))
        messages = list(rows.messages())
        messages[-1].last = True
        return lambda: _answered(self.rpc.PushMany(iter(messages)))


def _answered(pushed):
    assert pushed.rows_added and not pushed.problem, pushed


@contextmanager
def session(table, chain, source, recipe, thorough=False):
    """`source` is a folder or an ERP, as `serve` takes it. Every session of a chain has the same home."""
    place = ["--home", chain.scratch / "home", "--as-of", chain.as_of, "--retrain-days", 0]
    with (
        serve(*source, *place, "--sync-seconds", 10**6, *recipe) as server,
        Client(server.address, timeout=3600) as client,
        channel_to(server.address) as channel,
    ):
        methods = {name: call for stub in _STUBS for name, call in vars(stub(channel)).items()}
        yield Session(table, chain, server, client, SimpleNamespace(**methods), thorough)
