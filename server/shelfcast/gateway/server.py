"""The gRPC server, with health and reflection."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from shelfcast.errors import InputError
from shelfcast.gateway.admission import LIMITS, SPARE
from shelfcast.gateway.analysis import AnalysisServicer
from shelfcast.gateway.calls import Calls
from shelfcast.gateway.data import DataServicer
from shelfcast.gateway.forecast import ForecastServicer
from shelfcast.gateway.metrics import Metrics
from shelfcast.gateway.models import ModelServicer
from shelfcast.gateway.replenishment import ReplenishmentServicer
from shelfcast.gateway.signals import SignalsServicer
from shelfcast.gateway.tls import server_credentials
from shelfcast.service.service import Service
from shelfcast.settings import Places
from shelfcast_client.v1.analysis_pb2_grpc import add_AnalysisServiceServicer_to_server
from shelfcast_client.v1.data_pb2_grpc import add_DataServiceServicer_to_server
from shelfcast_client.v1.forecast_pb2_grpc import add_ForecastServiceServicer_to_server
from shelfcast_client.v1.model_pb2_grpc import add_ModelServiceServicer_to_server
from shelfcast_client.v1.replenishment_pb2_grpc import add_ReplenishmentServiceServicer_to_server
from shelfcast_client.v1.signals_pb2_grpc import add_SignalsServiceServicer_to_server

MAX_REQUEST_BYTES = 64 << 20
DRAIN_SECONDS = 20

# Each service's servicer, how it is added, and whether it needs forecasts.
_SERVICES: dict[str, tuple[Any, Any, bool]] = {
    "shelfcast.v1.ForecastService": (ForecastServicer, add_ForecastServiceServicer_to_server, True),
    "shelfcast.v1.ReplenishmentService": (
        ReplenishmentServicer,
        add_ReplenishmentServiceServicer_to_server,
        True,
    ),
    "shelfcast.v1.AnalysisService": (AnalysisServicer, add_AnalysisServiceServicer_to_server, True),
    "shelfcast.v1.SignalsService": (SignalsServicer, add_SignalsServiceServicer_to_server, False),
    "shelfcast.v1.DataService": (DataServicer, add_DataServiceServicer_to_server, False),
    "shelfcast.v1.ModelService": (ModelServicer, add_ModelServiceServicer_to_server, False),
}
_OPTIONS = [
    ("grpc.so_reuseport", 0),  # or a second server would share a busy port in silence
    ("grpc.max_receive_message_length", MAX_REQUEST_BYTES),
    ("grpc.keepalive_time_ms", 120_000),  # or a dead caller's stream keeps its place for hours
]


class Gateway:
    """It takes its port at once, so that a busy one is known before anything else is started."""

    def __init__(self, places: Places) -> None:
        credentials, threads = server_credentials(places), sum(LIMITS.values()) + SPARE
        self.metrics = Metrics()
        self._calls = Calls(self.metrics)
        self._server = server = grpc.server(
            ThreadPoolExecutor(threads),
            interceptors=[self._calls],
            options=_OPTIONS,
            maximum_concurrent_rpcs=threads,
        )
        host = f"[{places.host}]" if ":" in places.host else places.host
        asked = f"{host}:{places.port}"
        try:
            port = (
                server.add_secure_port(asked, credentials) if credentials else server.add_insecure_port(asked)
            )
        except RuntimeError:
            raise InputError(
                f"cannot listen on {asked}: the port is in use, or the address is not this machine's"
            ) from None
        self.address = f"{host}:{port}"

    @contextmanager
    def serving(self, service: Service) -> Iterator[None]:
        """Health says NOT_SERVING until the service has started. On leaving, calls in flight finish."""
        for servicer, add, _ in _SERVICES.values():
            add(servicer(service), self._server)
        checks = health.HealthServicer()
        health_pb2_grpc.add_HealthServicer_to_server(checks, self._server)
        names = [*_SERVICES, health.SERVICE_NAME, reflection.SERVICE_NAME]
        reflection.enable_server_reflection(names, self._server)
        self.metrics.watch(service)
        self._calls.service = service
        reporting = threading.Lock()  # or an older reading could be set last, and stay

        def report() -> None:
            with reporting:
                _report_health(checks, service)

        service.answers.on_change = report
        report()
        self._server.start()
        try:
            yield
        finally:
            service.stopping.set()
            checks.enter_graceful_shutdown()
            self._server.stop(DRAIN_SECONDS).wait()


def _report_health(checks: health.HealthServicer, service: Service) -> None:
    answering, statuses = service.started.is_set() and not service.problem, health_pb2.HealthCheckResponse
    needs_forecasts = {"": False} | {name: needs for name, (_, _, needs) in _SERVICES.items()}
    for name, needs in needs_forecasts.items():
        well = answering if needs else service.is_working
        checks.set(name, statuses.SERVING if well else statuses.NOT_SERVING)
