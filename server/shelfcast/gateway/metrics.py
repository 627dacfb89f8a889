"""Prometheus metrics. None has a label per item."""

from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    start_http_server,
)

from shelfcast.errors import InputError
from shelfcast.service.service import Service

_SECONDS = (0.0005, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10, 60, 300)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.calls = Counter("shelfcast_calls", "Finished calls", ["method", "code"], registry=self.registry)
        self.seconds = Histogram(
            "shelfcast_call_seconds",
            "Time spent in a call",
            ["method"],
            buckets=_SECONDS,
            registry=self.registry,
        )

    def watch(self, service: Service) -> None:
        gauges = {"forecasts_ready": ("1 while there are forecasts", lambda: float(not service.problem))}
        if erp := service.erp:
            gauges["sync_failing"] = (
                "1 if the latest sync of the ERP failed",
                lambda: float(bool(erp.error)),
            )
            gauges["last_sync_timestamp_seconds"] = ("The latest good sync", lambda: erp.last_success or 0)
        for name, (meaning, value) in gauges.items():
            Gauge(f"shelfcast_{name}", meaning, registry=self.registry).set_function(value)

    @contextmanager
    def served(self, host: str, port: int) -> Iterator[int]:
        try:
            server, _ = start_http_server(port, host, self.registry)
        except OSError as error:
            raise InputError(f"cannot listen on --metrics-port {port}: {error.strerror}") from None
        with server:
            try:
                yield server.server_port
            finally:
                server.shutdown()
