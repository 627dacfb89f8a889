"""Prometheus metrics of the calls. None has a label per item."""

from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector

from shelfcast.gateway.readings import Readings
from shelfcast.service.service import Service

_SECONDS = (0.0005, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10, 60, 300)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        self.is_working: Callable[[], bool] = lambda: False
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
        self.is_working = lambda: service.is_working
        self.registry.register(Readings(service))
