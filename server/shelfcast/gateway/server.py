"""The gRPC server, with health and reflection."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from shelfcast.errors import InputError
from shelfcast.gateway.calls import Calls
from shelfcast.gateway.data import DataServicer
from shelfcast.gateway.forecast import ForecastServicer
from shelfcast.gateway.metrics import Metrics
from shelfcast.gateway.replenishment import ReplenishmentServicer
from shelfcast.service.answers import Problem
from shelfcast.service.service import Service
from shelfcast_client.v1.data_pb2_grpc import add_DataServiceServicer_to_server
from shelfcast_client.v1.forecast_pb2_grpc import add_ForecastServiceServicer_to_server
from shelfcast_client.v1.replenishment_pb2_grpc import add_ReplenishmentServiceServicer_to_server

WORKERS, MAX_CALLS = 32, 256
MAX_REQUEST_BYTES = 64 << 20
DRAIN_SECONDS = 20
FORECAST, REPLENISHMENT, DATA = (
    f"shelfcast.v1.{name}Service" for name in ("Forecast", "Replenishment", "Data")
)

# With SO_REUSEPORT, a second server would share a busy port in silence.
_OPTIONS = [("grpc.so_reuseport", 0), ("grpc.max_receive_message_length", MAX_REQUEST_BYTES)]


class Gateway:
    """It takes its port at once, so that a busy one is known before anything else is started."""

    def __init__(self, host: str, port: int) -> None:
        self.metrics = Metrics()
        self._calls = Calls(self.metrics)
        self._server = grpc.server(
            ThreadPoolExecutor(WORKERS),
            interceptors=[self._calls],
            options=_OPTIONS,
            maximum_concurrent_rpcs=MAX_CALLS,
        )
        host = f"[{host}]" if ":" in host else host
        try:
            self.address = f"{host}:{self._server.add_insecure_port(f'{host}:{port}')}"
        except RuntimeError:
            raise InputError(
                f"cannot listen on {host}:{port}: the port is in use, or the address is not this machine's"
            ) from None

    @contextmanager
    def serving(self, service: Service) -> Iterator[None]:
        """Health says NOT_SERVING until the service has started. On leaving, calls in flight finish."""
        add_ForecastServiceServicer_to_server(ForecastServicer(service), self._server)
        add_ReplenishmentServiceServicer_to_server(ReplenishmentServicer(service), self._server)
        add_DataServiceServicer_to_server(DataServicer(service), self._server)
        checks = health.HealthServicer()
        health_pb2_grpc.add_HealthServicer_to_server(checks, self._server)
        names = [FORECAST, REPLENISHMENT, DATA, health.SERVICE_NAME, reflection.SERVICE_NAME]
        reflection.enable_server_reflection(names, self._server)
        self.metrics.watch(service)
        self._calls.has_started = service.started.is_set
        service.answers.on_change = lambda: _report_health(checks, service)
        service.answers.on_change()
        self._server.start()
        try:
            yield
        finally:
            checks.enter_graceful_shutdown()
            self._server.stop(DRAIN_SECONDS).wait()


def _report_health(checks: health.HealthServicer, service: Service) -> None:
    """A service that waits for its first rows is serving as a whole, or no balancer would send them."""
    state = service.answers.state
    answering = not isinstance(state, Problem)
    working = not (isinstance(state, Problem) and state.may_pass)
    for name, well in {"": working, DATA: working, FORECAST: answering, REPLENISHMENT: answering}.items():
        statuses = health_pb2.HealthCheckResponse
        checks.set(name, statuses.SERVING if well and service.started.is_set() else statuses.NOT_SERVING)
