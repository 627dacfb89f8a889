"""One method for each thing that the service does. Long lists are paged and split out of sight."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from shelfcast_client.limits import MAX_SERIES, MAX_SERIES_PERIODS
from shelfcast_client.pushes import Rows, ids
from shelfcast_client.v1 import data_pb2 as data
from shelfcast_client.v1 import forecast_pb2 as forecast
from shelfcast_client.v1 import replenishment_pb2 as replenishment
from shelfcast_client.v1.data_pb2_grpc import DataServiceStub
from shelfcast_client.v1.forecast_pb2_grpc import ForecastServiceStub
from shelfcast_client.v1.replenishment_pb2_grpc import ReplenishmentServiceStub

Response = TypeVar("Response")

_PAGE = 2_000
_OPTIONS = [
    ("grpc.max_receive_message_length", -1),
    ("grpc.max_reconnect_backoff_ms", 1_000),
    ("grpc.enable_http_proxy", 0),  # or `http_proxy` would take even calls to this machine
]


class ShelfcastError(Exception):
    """A call failed. `code` tells how, and the message why."""

    def __init__(self, code: grpc.StatusCode, message: str) -> None:
        super().__init__(message)
        self.code = code


class Client:
    """Safe to share between threads. `timeout` is each call's deadline in seconds."""

    def __init__(self, address: str = "127.0.0.1:50051", timeout: float = 600) -> None:
        self._channel, self._timeout = grpc.insecure_channel(address, _OPTIONS), timeout
        self._forecast = ForecastServiceStub(self._channel)
        self._replenishment = ReplenishmentServiceStub(self._channel)
        self._data = DataServiceStub(self._channel)
        self._health = health_pb2_grpc.HealthStub(self._channel)

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._channel.close()

    def wait_until_serving(self, seconds: float = 300) -> None:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            with suppress(grpc.RpcError):
                answer = self._health.Check(health_pb2.HealthCheckRequest(), timeout=left)
                if answer.status == health_pb2.HealthCheckResponse.SERVING:
                    return
            time.sleep(0.1)
        raise ShelfcastError(grpc.StatusCode.UNAVAILABLE, f"the service is not serving after {seconds:g} s")

    def predict_stock(
        self, series: Iterable[tuple[str, str]], horizon: int = 28
    ) -> list[forecast.Prediction]:
        """A prediction for each (store, sku), in order. An unknown one has only its `error`."""
        keys = [forecast.Series(store=store, sku=sku) for store, sku in series]
        size = (
            min(MAX_SERIES, MAX_SERIES_PERIODS // horizon) if 0 < horizon < MAX_SERIES_PERIODS else MAX_SERIES
        )
        predictions: list[forecast.Prediction] = []
        for first in range(0, len(keys), size):
            request = forecast.PredictStockRequest(series=keys[first : first + size], horizon=horizon)
            predictions += self._call(self._forecast.PredictStock, request).predictions
        return predictions

    def at_risk(
        self, horizon: int = 28, *, stores: Sequence[str] = (), min_risk: float = 0
    ) -> Iterator[forecast.SeriesAtRisk]:
        """The series most likely to run out, worst first."""
        request = forecast.ListAtRiskRequest(horizon=horizon, stores=ids(stores), min_risk=min_risk)
        for page in self._pages(self._forecast.ListAtRisk, request):
            yield from page.series

    def propose_orders(self, stores: Sequence[str] = ()) -> list[replenishment.OrderLine]:
        request = replenishment.ProposeOrdersRequest(stores=ids(stores))
        return [
            line for page in self._pages(self._replenishment.ProposeOrders, request) for line in page.lines
        ]

    def draft_orders(
        self, stores: Sequence[str] = (), *, validate_only: bool = False
    ) -> replenishment.DraftOrdersResponse:
        """Draft today's purchase orders. The answer's `orders` holds all of them. Safe to repeat."""
        request = replenishment.DraftOrdersRequest(stores=ids(stores), validate_only=validate_only)
        drafted = self._call(self._replenishment.DraftOrders, request)
        if drafted.next_page_token:
            rest = replenishment.ListPurchaseOrdersRequest(
                stores=ids(stores), page_token=drafted.next_page_token
            )
            for page in self._pages(self._replenishment.ListPurchaseOrders, rest):
                drafted.orders.extend(page.orders)
            drafted.next_page_token = ""
        return drafted

    def purchase_orders(
        self, stores: Sequence[str] = (), status: str = "DRAFT"
    ) -> list[replenishment.PurchaseOrder]:
        """`status` is DRAFT, WITHDRAWN or TAKEN."""
        state = replenishment.PurchaseOrder.Status.Value(status)
        request = replenishment.ListPurchaseOrdersRequest(stores=ids(stores), status=state)
        pages = self._pages(self._replenishment.ListPurchaseOrders, request)
        return [order for page in pages for order in page.orders]

    def export_plan(self, folder: str | Path, horizon: int = 28) -> None:
        """Write the plan's files into `folder`, which must exist."""
        begun = set()
        with _errors():
            request = replenishment.ExportPlanRequest(horizon=horizon)
            for piece in self._replenishment.ExportPlan(request, timeout=self._timeout):
                path = Path(folder, Path(piece.file).name)
                with path.open("ab" if path in begun else "wb") as file:
                    file.write(piece.content)
                begun.add(path)

    def push(self, first: Rows, *others: Rows, validate_only: bool = False) -> data.PushResponse:
        """Replace rows of one table or of several, all or nothing. Safe to repeat."""
        messages = [message for rows in (first, *others) for message in rows.messages()]
        messages[-1].last, messages[-1].validate_only = True, validate_only
        return self._call(self._data.PushMany, iter(messages))

    def sync(self) -> data.SyncResponse:
        """Read the ERP now."""
        return self._call(self._data.Sync, data.SyncRequest())

    def train(self) -> str:
        """Train a new model on the stored history, and return its version."""
        return self._call(self._data.Train, data.TrainRequest()).model_version

    def status(self) -> data.GetStatusResponse:
        return self._call(self._data.GetStatus, data.GetStatusRequest())

    def _call(self, method: Callable[..., Response], request: object) -> Response:
        with _errors():
            return method(request, timeout=self._timeout)

    def _pages(self, method: Callable[..., Any], request: Any) -> Iterator[Any]:
        request.page_size = _PAGE
        while True:
            yield (page := self._call(method, request))
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token


@contextmanager
def _errors() -> Iterator[None]:
    try:
        yield
    except grpc.RpcError as error:
        raise ShelfcastError(error.code(), error.details() or error.code().name) from None
