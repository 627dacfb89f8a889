"""One method for each thing that the service does. Long lists are paged and split out of sight."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse

from shelfcast_client.answers import Answer
from shelfcast_client.connection import ShelfcastError
from shelfcast_client.limits import MAX_SERIES, MAX_SERIES_PERIODS
from shelfcast_client.pushes import Rows, ids
from shelfcast_client.steps import Ask, Pause, Steps, all_pages, ask_once, ask_pages, operation
from shelfcast_client.v1 import analysis_pb2 as analysis
from shelfcast_client.v1 import data_pb2 as data
from shelfcast_client.v1 import forecast_pb2 as forecast
from shelfcast_client.v1 import model_pb2 as model
from shelfcast_client.v1 import replenishment_pb2 as replenishment
from shelfcast_client.what_if import WhatIf, series_message


class Operations:
    @operation
    def wait_until_serving(self, seconds: float = 300) -> Steps[None]:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            with suppress(ShelfcastError):
                answer = yield Ask("Check", HealthCheckRequest(), timeout=left)
                if answer.status == HealthCheckResponse.SERVING:
                    return
            yield Pause(0.1)
        raise ShelfcastError(grpc.StatusCode.UNAVAILABLE, f"the service is not serving after {seconds:g} s")

    @operation
    def predict_stock(
        self,
        series: Iterable[tuple[str, str] | tuple[str, str, WhatIf]],
        horizon: int = 28,
        *,
        what_if: WhatIf | None = None,
    ) -> Steps[Answer[forecast.Prediction]]:
        """A prediction for each (store, sku), in order. An unknown one has only its `error`.

        `what_if` holds for each series that does not bring its own, as a third element.
        """
        keys = [series_message(*each, usual=what_if) for each in series]
        size = (
            min(MAX_SERIES, MAX_SERIES_PERIODS // horizon) if 0 < horizon < MAX_SERIES_PERIODS else MAX_SERIES
        )
        predictions = Answer(forecast.Prediction)
        for first in range(0, len(keys), size):
            request = forecast.PredictStockRequest(series=keys[first : first + size], horizon=horizon)
            predictions.add_page((yield Ask("PredictStock", request)), "predictions")
        return predictions

    @operation
    def at_risk(
        self, horizon: int = 28, *, stores: Sequence[str] = (), min_risk: float = 0, limit: int | None = None
    ) -> Steps[Answer[forecast.SeriesAtRisk]]:
        """The series most likely to run out, worst first: all of them, or the first `limit`."""
        request = forecast.ListAtRiskRequest(horizon=horizon, stores=ids(stores), min_risk=min_risk)
        return ask_pages("ListAtRisk", request, "series", forecast.SeriesAtRisk, limit)

    @operation
    def propose_orders(self, stores: Sequence[str] = ()) -> Steps[Answer[replenishment.OrderLine]]:
        request = replenishment.ProposeOrdersRequest(stores=ids(stores))
        return ask_pages("ProposeOrders", request, "lines", replenishment.OrderLine)

    @operation
    def propose_transfers(self, stores: Sequence[str] = ()) -> Steps[Answer[replenishment.TransferLine]]:
        """Those that `stores` receive."""
        request = replenishment.ProposeTransfersRequest(stores=ids(stores))
        return ask_pages("ProposeTransfers", request, "lines", replenishment.TransferLine)

    @operation
    def drafting(self, stores: Sequence[str] = ()) -> Steps[Answer[replenishment.StoreDrafting]]:
        request = replenishment.GetDraftingRequest(stores=ids(stores))
        return ask_pages("GetDrafting", request, "stores", replenishment.StoreDrafting)

    @operation
    def set_drafting(
        self, stores: Sequence[str] = (), *, mode: str | None = None, stopped: bool | None = None
    ) -> Steps[None]:
        """`mode` is ON, SHADOW or OFF. `stopped` halts all drafting, on every gateway."""
        chosen = replenishment.StoreDrafting.Mode.Value(mode or "MODE_UNSPECIFIED")
        yield Ask(
            "SetDrafting", replenishment.SetDraftingRequest(stores=ids(stores), mode=chosen, stopped=stopped)
        )

    @operation
    def draft_versions(self, store: str, order_id: str) -> Steps[Answer[replenishment.DraftVersion]]:
        request = replenishment.ListDraftVersionsRequest(store=store, order_id=order_id)
        return ask_pages("ListDraftVersions", request, "versions", replenishment.DraftVersion)

    @operation
    def draft_orders(
        self, stores: Sequence[str] = (), *, validate_only: bool = False, force: bool = False
    ) -> Steps[replenishment.DraftOrdersResponse]:
        """Draft today's purchase orders. The answer's `orders` holds all of them. Safe to repeat."""
        request = replenishment.DraftOrdersRequest(
            stores=ids(stores), validate_only=validate_only, force=force
        )
        drafted: replenishment.DraftOrdersResponse = yield Ask("DraftOrders", request)
        if token := drafted.next_page_token:
            rest = replenishment.ListPurchaseOrdersRequest(stores=ids(stores), page_token=token)
            drafted.orders.extend(
                (yield from ask_pages("ListPurchaseOrders", rest, "orders", replenishment.PurchaseOrder))
            )
            drafted.next_page_token = ""
        return drafted

    @operation
    def purchase_orders(
        self, stores: Sequence[str] = (), status: str = "DRAFT"
    ) -> Steps[Answer[replenishment.PurchaseOrder]]:
        """`status` is DRAFT, WITHDRAWN, TAKEN or CANCELLED."""
        state = replenishment.PurchaseOrder.Status.Value(status)
        request = replenishment.ListPurchaseOrdersRequest(stores=ids(stores), status=state)
        return ask_pages("ListPurchaseOrders", request, "orders", replenishment.PurchaseOrder)

    @operation
    def export_plan(self, folder: str | Path, horizon: int = 28) -> Steps[None]:
        """Write the plan's files into `folder`, which must exist."""
        begun = set()

        def write(piece: replenishment.ExportPlanResponse) -> None:
            path = Path(folder, Path(piece.file).name)
            with path.open("ab" if path in begun else "wb") as file:
                file.write(piece.content)
            begun.add(path)

        yield Ask("ExportPlan", replenishment.ExportPlanRequest(horizon=horizon), write)

    @operation
    def classify_demand(
        self, stores: Sequence[str] = (), *, top: int = 10, plot: bool = False
    ) -> Steps[analysis.ClassifyDemandResponse]:
        """Demand classes, top products and silhouettes. The answer's `series` holds all of them."""
        request = analysis.ClassifyDemandRequest(stores=ids(stores), top=top, plot=plot)
        pages = yield from all_pages("ClassifyDemand", request, "series")
        classes: analysis.ClassifyDemandResponse = pages[0]
        classes.series.extend(each for page in pages[1:] for each in page.series)
        classes.next_page_token = ""
        return classes

    @operation
    def totals(
        self, by: str = "chain", per: str = "week", *, horizon: int = 0, stores: Sequence[str] = ()
    ) -> Steps[Answer[analysis.Total]]:
        """Demand by supplier, category, store, region or chain, and per week or month."""
        kinds = {"by": f"TOTALS_BY_{by.upper()}", "per": f"TOTALS_PER_{per.upper()}"}
        request = analysis.ListTotalsRequest(stores=ids(stores), horizon=horizon, **kinds)  # type: ignore[arg-type]
        return ask_pages("ListTotals", request, "totals", analysis.Total)

    @operation
    def push(self, first: Rows, *others: Rows, validate_only: bool = False) -> Steps[data.PushResponse]:
        """Replace rows of one table or of several, all or nothing. Safe to repeat."""
        messages = [message for rows in (first, *others) for message in rows.messages()]
        messages[-1].last, messages[-1].validate_only = True, validate_only
        return ask_once("PushMany", iter(messages))

    @operation
    def sync(self) -> Steps[data.SyncResponse]:
        """Read the ERP now."""
        return ask_once("Sync", data.SyncRequest())

    @operation
    def status(self) -> Steps[data.GetStatusResponse]:
        return ask_once("GetStatus", data.GetStatusRequest())

    @operation
    def train(self, *, force: bool = False) -> Steps[model.Model]:
        """Train a new model. It answers if it wins its trial, or with `force`."""
        return ask_once("Train", model.TrainRequest(force=force), "model")

    @operation
    def models(self) -> Steps[Sequence[model.Model]]:
        """The stored models, newest first."""
        return ask_once("ListModels", model.ListModelsRequest(), "models")

    @operation
    def use_model(self, version: str) -> Steps[str]:
        """Go back to a stored model. Gives the version that then answers."""
        return ask_once("UseModel", model.UseModelRequest(version=version), "model_version")
