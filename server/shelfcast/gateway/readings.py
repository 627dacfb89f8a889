"""The metrics that are read off the service at each scrape."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from shelfcast.arrays import Floats
from shelfcast.errors import UnavailableError
from shelfcast.service.answering.snapshot import Snapshot
from shelfcast.service.service import SERVERS, Service
from shelfcast.tables.links import warehouses

_RISK_DAYS, _LIKELY = 7, 0.5
_LONG_GAP = 2 * 86400  # longer than the lights are off over a Sunday


@dataclass(eq=False)
class Readings(Collector):
    service: Service

    def collect(self) -> Iterator[Metric]:
        yield _gauge("working", "1 while the health check says SERVING", self.service.is_working)
        if self.service.started.is_set():
            needs = {self._drafts: "postgres", self._cameras: "postgres", self._triton: "triton"}
            # Waiting for a silent server would time the scrape out, and the gateway would seem to be down.
            reachable = [part for part, server in needs.items() if server not in self.service.outages]
            for part in (self._service, self._model, *reachable):
                with suppress(UnavailableError):  # server_up tells of it, and the rest is still wanted
                    yield from part()

    def _service(self) -> Iterator[Metric]:
        service = self.service
        up = {name: name not in service.outages for name in SERVERS}
        yield _gauge("server_up", "1 while PostgreSQL or Triton answers", up, "server")
        yield _gauge("forecasts_ready", "1 while there are forecasts", not service.problem)
        yield _gauge(
            "sync_failing", "1 if the ERP's last sync failed", bool(service.erp and service.erp.error)
        )

        if (age := service.freshness.age()) is not None:
            yield _gauge("data_age_seconds", "Since the last good sync, or push of sales or stock", age)

    def _drafts(self) -> Iterator[Metric]:
        counts = dict(self.service.drafting.counts())
        yield _gauge("drafts_waiting", "Drafts that have yet to reach the ERP", counts.pop("waiting"))
        yield _gauge("drafts_faulty", "Drafts that the ERP refused or changed", counts.pop("faulty"))
        yield _counter("drafts", "What became of drafts", counts, "event")

    def _model(self) -> Iterator[Metric]:
        if not isinstance(snapshot := self.service.answers.state, Snapshot):
            return
        age = (snapshot.outlooks[0].calendar.as_of - snapshot.model.record.trained_on).days
        yield _gauge(
            "model_age_seconds",
            "Since the model was trained",
            {snapshot.model.version: age * 86400},
            "version",
        )
        risks = _shop_risks(snapshot)
        yield _gauge("series", "Series that are planned, warehouses aside", len(risks))
        likely = int((risks >= _LIKELY).sum())
        yield _gauge("series_at_risk", "Series more likely than not to run out within a week", likely)
        if live := self.service.retraining.live:
            yield _gauge("forecast_wape", "Last week's absolute error, as a share of sales", live.wape)
            yield _gauge("forecast_bias", "Last week's signed error, as a share of sales", live.bias)
            yield _gauge(
                "forecast_coverage", "Share of last week's totals in the 90% interval", live.coverage
            )

    def _cameras(self) -> Iterator[Metric]:
        gaps = self.service.cameras.registry.gaps()
        yield _gauge(
            "camera_gaps",
            "Cameras with no usable frame for two days",
            sum(gap > _LONG_GAP for gap in gaps.values()),
        )
        each = GaugeMetricFamily(
            "shelfcast_camera_gap_seconds", "Since the last usable frame", labels=["store", "camera"]
        )
        for camera, gap in gaps.items():
            each.add_metric(camera, gap)
        yield each

    def _triton(self) -> Iterator[Metric]:
        """Triton's own statistics, by kind of model: its names change with each version."""
        names = ("requests", "failures", "queue_seconds", "compute_seconds")
        totals: dict[str, Counter[str]] = {name: Counter() for name in names}
        for model in self.service.triton.statistics():
            kind, seen = model.name.removeprefix("shelfcast-").partition("-")[0], model.inference_stats
            figures = seen.success.count, seen.fail.count, seen.queue.ns / 1e9, seen.compute_infer.ns / 1e9
            for name, figure in zip(names, figures, strict=True):
                totals[name][kind] += figure
        for name, total in totals.items():
            yield _counter(f"triton_{name}", f"Triton's inference {name.replace('_', ' ')}", total, "model")


def _shop_risks(snapshot: Snapshot) -> Floats:
    """Shape (series,). A warehouse's would take the whole plan, which a scrape must not wait for."""
    in_shop = ~snapshot.tables.stock["store"].is_in(warehouses(snapshot.tables).implode()).to_numpy()
    horizon = _RISK_DAYS // snapshot.period.days
    projections = (each.projection(each.rows[in_shop[each.rows]], horizon) for each in snapshot.outlooks)
    return np.concatenate([each.stockout_risk[:, -1] for each in projections])


def _gauge(name: str, meaning: str, value: float | Mapping[str, float], label: str = "") -> Metric:
    if not isinstance(value, Mapping):
        return GaugeMetricFamily(f"shelfcast_{name}", meaning, value)
    return _labelled(GaugeMetricFamily(f"shelfcast_{name}", meaning, labels=[label]), value)


def _counter(name: str, meaning: str, values: Mapping[str, float], label: str) -> Metric:
    return _labelled(CounterMetricFamily(f"shelfcast_{name}", meaning, labels=[label]), values)


def _labelled(family: GaugeMetricFamily | CounterMetricFamily, values: Mapping[str, float]) -> Metric:
    for label, value in values.items():
        family.add_metric([label], value)
    return family
