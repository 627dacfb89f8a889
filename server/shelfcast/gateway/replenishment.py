"""ReplenishmentService."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import grpc
import polars as pl

from shelfcast.calls import told
from shelfcast.errors import InputError
from shelfcast.gateway.paging import MAX_PAGE, page_of, page_size, position_in, token
from shelfcast.report.files import write_plan
from shelfcast.service.answering.snapshot import Snapshot
from shelfcast.service.drafting.daily import NOT_SENT, StoreDrafting
from shelfcast.service.service import Service
from shelfcast.storage.drafting.drafts import PurchaseOrder, Status
from shelfcast_client.v1 import replenishment_pb2 as pb
from shelfcast_client.v1.replenishment_pb2_grpc import ReplenishmentServiceServicer

_PIECE_BYTES, _PAGE_BYTES = 1 << 20, 3 << 20
_MOST_HELD = 1_000
_ERP_FAILS = "the ERP cannot be used now"
_STATUSES = {0: Status.DRAFT} | {pb.PurchaseOrder.Status.Value(status.name): status for status in Status}


@dataclass
class ReplenishmentServicer(ReplenishmentServiceServicer):
    service: Service

    def ProposeOrders(
        self, request: pb.ProposeOrdersRequest, context: grpc.ServicerContext
    ) -> pb.ProposeOrdersResponse:
        return pb.ProposeOrdersResponse(**self._proposal(Snapshot.orders, request))

    def ProposeTransfers(
        self, request: pb.ProposeTransfersRequest, context: grpc.ServicerContext
    ) -> pb.ProposeTransfersResponse:
        return pb.ProposeTransfersResponse(**self._proposal(Snapshot.transfers, request))

    def DraftOrders(
        self, request: pb.DraftOrdersRequest, context: grpc.ServicerContext
    ) -> pb.DraftOrdersResponse:
        outcome = self.service.drafting.draft(request.stores, request.validate_only, request.force)
        first = pb.ListPurchaseOrdersRequest(stores=request.stores, page_size=MAX_PAGE)
        page = self.ListPurchaseOrders(first, context)
        return pb.DraftOrdersResponse(
            **asdict(outcome.drafted),
            orders=page.orders,
            next_page_token=page.next_page_token,
            waiting=outcome.waiting,
            erp_error=told(outcome.erp_error, _ERP_FAILS),
            held=[pb.HeldBack(**asdict(held)) for held in outcome.held[:_MOST_HELD]],
            model_version=outcome.model_version,
            data_age_seconds=self.service.freshness.age(),
        )

    def ListPurchaseOrders(
        self, request: pb.ListPurchaseOrdersRequest, context: grpc.ServicerContext
    ) -> pb.ListPurchaseOrdersResponse:
        if request.status not in _STATUSES:
            raise InputError(f"status {request.status} is not a PurchaseOrder.Status")
        question = list(request.stores), _STATUSES[request.status]
        after, size = position_in(request, question), page_size(request)
        orders, last = self.service.drafting.orders(*question, after, size)
        return pb.ListPurchaseOrdersResponse(
            orders=map(_message, orders), next_page_token=token(last, question)
        )

    def ListDraftVersions(
        self, request: pb.ListDraftVersionsRequest, context: grpc.ServicerContext
    ) -> pb.ListDraftVersionsResponse:
        question = request.store, request.order_id
        size = page_size(request)
        found = self.service.drafting.versions(*question, position_in(request, question), size + 1)
        versions = list(map(_version, found[:size]))
        fitting = sum(total <= _PAGE_BYTES for total in accumulate(each.ByteSize() for each in versions))
        page = versions[: max(fitting, 1)]
        last = page[-1].version if len(found) > len(page) else None
        return pb.ListDraftVersionsResponse(versions=page, next_page_token=token(last, question))

    def GetDrafting(
        self, request: pb.GetDraftingRequest, context: grpc.ServicerContext
    ) -> pb.GetDraftingResponse:
        states = pl.DataFrame(
            map(_state, self.service.auto_drafting.states(request.stores)), infer_schema_length=None
        )
        rows, next_page = page_of(states, request, states["store"].to_list())
        return pb.GetDraftingResponse(
            stores=[pb.StoreDrafting(**row) for row in rows], next_page_token=next_page
        )

    def SetDrafting(
        self, request: pb.SetDraftingRequest, context: grpc.ServicerContext
    ) -> pb.SetDraftingResponse:
        if request.mode not in pb.StoreDrafting.Mode.values():
            raise InputError(f"mode {request.mode} is not a StoreDrafting.Mode")
        mode = pb.StoreDrafting.Mode.Name(request.mode).lower() if request.mode else None
        stopped = request.stopped if request.HasField("stopped") else None
        self.service.auto_drafting.switch(request.stores, mode, stopped, request.validate_only)
        return pb.SetDraftingResponse()

    def ExportPlan(
        self, request: pb.ExportPlanRequest, context: grpc.ServicerContext
    ) -> Iterator[pb.ExportPlanResponse]:
        snapshot = self.service.answers.current()
        with TemporaryDirectory(prefix="shelfcast-plan-") as folder:
            write_plan(snapshot.plan(snapshot.horizon(request.horizon)), Path(folder), snapshot.tables)
            for path in sorted(Path(folder).iterdir()):
                with path.open("rb") as file:
                    while content := file.read(_PIECE_BYTES):
                        yield pb.ExportPlanResponse(file=path.name, content=content)

    def _proposal(
        self,
        table: Callable[[Snapshot, Sequence[str]], pl.DataFrame],
        request: pb.ProposeOrdersRequest | pb.ProposeTransfersRequest,
    ) -> dict[str, Any]:
        snapshot = self.service.answers.current()
        lines = table(snapshot, request.stores).drop("order_date")
        rows, next_page = page_of(lines, request, (snapshot.version, table.__name__, list(request.stores)))
        head: dict[str, Any] = {"total_size": lines.height, "model_version": snapshot.model.version}
        head["data_age_seconds"] = self.service.freshness.age()
        return head | {"lines": list(rows), "next_page_token": next_page}


def _message(order: PurchaseOrder) -> pb.PurchaseOrder:
    parties = {"store": order.store, "supplier": order.supplier}
    words: dict[str, Any] = {
        "status": order.status.name,
        "kind": order.kind.upper(),
        "order_date": order.order_date.isoformat(),
    }
    lines: Any = [line | parties | {"due": line["due"].isoformat()} for line in order.lines]
    return pb.PurchaseOrder(**vars(order) | words | {"lines": lines})


def _version(row: dict[str, Any]) -> pb.DraftVersion:
    return pb.DraftVersion(
        version=row["version"],
        made_at=row["made_at"].isoformat(),
        order_date=row["order_date"].isoformat(),
        cause=row["cause"],
        model_version=row["model_version"],
        lines_json=json.dumps(row["lines"]),
    )


def _state(state: StoreDrafting) -> dict[str, Any]:
    switch = state.switch
    own = {"store": state.store, "draft_at": state.draft_at, "waiting": state.waiting}
    report = told(state.report, NOT_SENT) if state.report.startswith(NOT_SENT) else state.report
    run = {"last_run": switch.last_run, "report": report}
    return own | run | {"mode": str(switch.mode).upper(), "stopped": switch.stopped}
