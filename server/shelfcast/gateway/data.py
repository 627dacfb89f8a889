"""DataService."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass

import grpc

from shelfcast.calls import allowed_stores, told
from shelfcast.errors import InputError, StateError
from shelfcast.gateway.pushes import read_pushes, until_last
from shelfcast.service.answering.snapshot import Snapshot
from shelfcast.service.service import Service
from shelfcast_client.v1 import data_pb2 as pb
from shelfcast_client.v1.data_pb2_grpc import DataServiceServicer


@dataclass
class DataServicer(DataServiceServicer):
    service: Service

    def Push(self, request: pb.PushRequest, context: grpc.ServicerContext) -> pb.PushResponse:
        return self._push([request])

    def PushMany(
        self, request_iterator: Iterator[pb.PushRequest], context: grpc.ServicerContext
    ) -> pb.PushResponse:
        return self._push(until_last(request_iterator))

    def Sync(self, request: pb.SyncRequest, context: grpc.ServicerContext) -> pb.SyncResponse:
        try:
            return pb.SyncResponse(**asdict(self.service.sync()), problem=self.service.problem)
        except InputError as error:  # the ERP's data is at fault, not this request
            raise StateError(str(error)) from None

    def GetStatus(self, request: pb.GetStatusRequest, context: grpc.ServicerContext) -> pb.GetStatusResponse:
        service, allowed = self.service, allowed_stores()
        status = pb.GetStatusResponse(problem=service.problem, period_days=service.answers.period.days)
        if allowed is None:
            status.rows.update(service.row_counts())
        if isinstance(snapshot := service.answers.state, Snapshot):
            status.model_version = snapshot.model.version
            for outlook, day in zip(snapshot.outlooks, snapshot.dates, strict=True):
                if allowed is None or not allowed.isdisjoint(outlook.stores):
                    status.as_of.append(day)
        if service.erp:
            status.sync_error = told(service.erp.error, "the latest sync failed")
            if service.erp.last_success:
                status.last_sync.FromMilliseconds(int(service.erp.last_success * 1000))
        return status

    def _push(self, requests: Iterable[pb.PushRequest]) -> pb.PushResponse:
        changes = self.service.push(*read_pushes(requests))
        return pb.PushResponse(**asdict(changes), problem=self.service.problem)
