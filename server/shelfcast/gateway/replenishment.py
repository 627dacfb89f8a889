"""ReplenishmentService."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import grpc

from shelfcast.errors import InputError
from shelfcast.gateway.paging import MAX_PAGE, page_of, page_size, position_in, token
from shelfcast.report.files import write_plan
from shelfcast.service.service import Service
from shelfcast.storage.drafts import PurchaseOrder, Status
from shelfcast_client.v1 import replenishment_pb2 as pb
from shelfcast_client.v1.replenishment_pb2_grpc import ReplenishmentServiceServicer

_PIECE_BYTES = 1 << 20
_STATUSES = {0: Status.DRAFT} | {pb.PurchaseOrder.Status.Value(status.name): status for status in Status}


@dataclass
class ReplenishmentServicer(ReplenishmentServiceServicer):
    service: Service

    def ProposeOrders(
        self, request: pb.ProposeOrdersRequest, context: grpc.ServicerContext
    ) -> pb.ProposeOrdersResponse:
        snapshot = self.service.answers.current()
        orders = snapshot.orders(request.stores).drop("order_date")
        rows, next_page = page_of(orders, request, (snapshot.version, list(request.stores)))
        lines = [pb.OrderLine(**row) for row in rows]
        return pb.ProposeOrdersResponse(lines=lines, next_page_token=next_page, total_size=orders.height)

    def DraftOrders(
        self, request: pb.DraftOrdersRequest, context: grpc.ServicerContext
    ) -> pb.DraftOrdersResponse:
        drafted = self.service.draft_orders(request.stores, request.validate_only)
        first = pb.ListPurchaseOrdersRequest(stores=request.stores, page_size=MAX_PAGE)
        page = self.ListPurchaseOrders(first, context)
        return pb.DraftOrdersResponse(
            **asdict(drafted), orders=page.orders, next_page_token=page.next_page_token
        )

    def ListPurchaseOrders(
        self, request: pb.ListPurchaseOrdersRequest, context: grpc.ServicerContext
    ) -> pb.ListPurchaseOrdersResponse:
        if request.status not in _STATUSES:
            raise InputError(f"status {request.status} is not a PurchaseOrder.Status")
        question = list(request.stores), _STATUSES[request.status]
        orders, last = self.service.purchase_orders(
            *question, position_in(request, question), page_size(request)
        )
        return pb.ListPurchaseOrdersResponse(
            orders=map(_message, orders), next_page_token=token(last, question)
        )

    def ExportPlan(
        self, request: pb.ExportPlanRequest, context: grpc.ServicerContext
    ) -> Iterator[pb.ExportPlanResponse]:
        snapshot = self.service.answers.current()
        with TemporaryDirectory(prefix="shelfcast-plan-") as folder:
            write_plan(snapshot.plan(snapshot.horizon(request.horizon)), Path(folder))
            for path in sorted(Path(folder).iterdir()):
                with path.open("rb") as file:
                    while content := file.read(_PIECE_BYTES):
                        yield pb.ExportPlanResponse(file=path.name, content=content)


def _message(order: PurchaseOrder) -> pb.PurchaseOrder:
    return pb.PurchaseOrder(
        order_id=order.order_id,
        store=order.store,
        supplier=order.supplier,
        status=pb.PurchaseOrder.Status.Value(order.status.name),
        order_date=order.order_date.isoformat(),
        lines=[pb.OrderLine(**line | {"due": line["due"].isoformat()}) for line in order.lines],
    )
