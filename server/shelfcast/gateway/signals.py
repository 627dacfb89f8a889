"""SignalsService."""

from collections.abc import Iterator
from datetime import UTC, date, datetime

import grpc
from google.protobuf.message import Message

from shelfcast.errors import InputError
from shelfcast.gateway.ids import check_id
from shelfcast.gateway.paging import page_size, position_in, token
from shelfcast.gateway.pushes import date_in
from shelfcast.service.cameras.frames import Frame
from shelfcast.service.cameras.registry import Change
from shelfcast.service.service import Service
from shelfcast.storage.cameras.settings import Camera, Kind
from shelfcast_client.v1 import signals_pb2 as pb
from shelfcast_client.v1.signals_pb2_grpc import SignalsServiceServicer

KEPT_IN_A_PAGE = 8  # well within the 4 MiB that clients accept
_KINDS = {pb.CAMERA_KIND_COUNTING: Kind.COUNTING, pb.CAMERA_KIND_CLIMATE: Kind.CLIMATE}
_STATED = ("department", "hours", "keep_hours", "calibration")


class SignalsServicer(SignalsServiceServicer):
    def __init__(self, service: Service) -> None:
        self.cameras = service.cameras

    def SetCamera(self, request: pb.SetCameraRequest, context: grpc.ServicerContext) -> pb.SetCameraResponse:
        if request.kind and request.kind not in _KINDS:
            raise InputError(f"kind: {request.kind} is not a kind of camera")
        stated = {field.name: value for field, value in request.ListFields() if field.name in _STATED}
        change = Change(
            _KINDS.get(request.kind),
            model_files=dict(request.model_files),
            shipped_model=request.shipped_model,
            **stated,
        )
        camera = self.cameras.registry.set(request.store, request.camera, change, request.validate_only)
        self.cameras.refresh()
        return pb.SetCameraResponse(camera=_described(camera))

    def ListCameras(
        self, request: pb.ListCamerasRequest, context: grpc.ServicerContext
    ) -> pb.ListCamerasResponse:
        question, size = ("cameras", sorted(request.stores)), page_size(request)
        cameras = self.cameras.registry.in_stores(request.stores, position_in(request, question))
        return pb.ListCamerasResponse(
            cameras=map(_described, cameras[:size]),
            next_page_token=token(cameras[size - 1].number if cameras[size:] else None, question),
        )

    def DeleteCamera(
        self, request: pb.DeleteCameraRequest, context: grpc.ServicerContext
    ) -> pb.DeleteCameraResponse:
        found = self.cameras.registry.delete(request.store, request.camera, request.validate_only)
        self.cameras.refresh()
        return pb.DeleteCameraResponse(found=found)

    def SendFrame(self, request: pb.SendFrameRequest, context: grpc.ServicerContext) -> pb.SendFrameResponse:
        return pb.SendFrameResponse(reading=self._read(request.frame, request.validate_only))

    def StreamFrames(
        self, request_iterator: Iterator[pb.StreamFramesRequest], context: grpc.ServicerContext
    ) -> Iterator[pb.StreamFramesResponse]:
        for request in request_iterator:
            try:
                yield pb.StreamFramesResponse(reading=self._read(request.frame, request.validate_only))
            except InputError as error:
                yield pb.StreamFramesResponse(error=str(error))
        self.cameras.catch_up()

    def ListCameraDays(
        self, request: pb.ListCameraDaysRequest, context: grpc.ServicerContext
    ) -> pb.ListCameraDaysResponse:
        first = date_in("first_date", request.first_date) or date.min
        last = date_in("last_date", request.last_date) or date.max
        question, size = ("camera days", request.store, first, last), page_size(request)
        after = position_in(request, question)
        days = [day for day in self.cameras.days(request.store, first, last) if day.date.toordinal() > after]
        return pb.ListCameraDaysResponse(
            days=(_message(pb.CameraDay, day, date=day.date.isoformat()) for day in days[:size]),
            next_page_token=token(days[size - 1].date.toordinal() if days[size:] else None, question),
        )

    def ListKeptFrames(
        self, request: pb.ListKeptFramesRequest, context: grpc.ServicerContext
    ) -> pb.ListKeptFramesResponse:
        question, size = (
            ("kept frames", request.store, request.camera),
            min(page_size(request), KEPT_IN_A_PAGE),
        )
        kept = self.cameras.frames.kept(
            request.store, request.camera, position_in(request, question), size + 1
        )
        return pb.ListKeptFramesResponse(
            frames=(_message(pb.KeptFrame, each) for each in kept[:size]),
            next_page_token=token(kept[size - 1].minute if kept[size:] else None, question),
        )

    def _read(self, frame: pb.Frame, validate_only: bool) -> pb.FrameReading:
        check_id("frame.store", frame.store)
        given = Frame(frame.store, frame.camera, frame.image, _taken_at(frame), frame.want_view)
        reading = self.cameras.frames.read(given, validate_only)
        return _message(pb.FrameReading, reading, state=f"FRAME_STATE_{reading.state.name}")


def _taken_at(frame: pb.Frame) -> datetime | None:
    try:
        return frame.taken_at.ToDatetime(UTC) if frame.HasField("taken_at") else None
    except ValueError, OverflowError:
        raise InputError("taken_at: not a moment between the years 1 and 9999") from None


def _described(camera: Camera) -> pb.Camera:
    return _message(pb.Camera, camera, camera=camera.name, kind=f"CAMERA_KIND_{camera.kind.upper()}")


def _message[Made: Message](message: type[Made], source: object, /, **others: object) -> Made:
    """With the attributes of `source` that have its fields' names."""
    alike = {name: value for name, value in vars(source).items() if name in message.DESCRIPTOR.fields_by_name}
    return message(**alike | others)
