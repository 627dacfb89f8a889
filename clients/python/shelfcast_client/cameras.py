"""The clients' methods for cameras."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timezone
from pathlib import Path
from typing import Literal

from shelfcast_client.answers import Answer
from shelfcast_client.pushes import ids
from shelfcast_client.steps import Steps, ask_once, ask_pages, operation
from shelfcast_client.v1 import signals_pb2 as signals


class CameraOperations:
    @operation
    def set_camera(
        self,
        store: str,
        camera: str,
        *,
        kind: Literal["counting", "climate"] | None = None,
        department: str | None = None,
        hours: str | None = None,
        keep_hours: int | None = None,
        calibration: str | None = None,
        trained: str | Path | None = None,
        shipped_model: bool = False,
        validate_only: bool = False,
    ) -> Steps[signals.Camera]:
        """Add a camera, or change what is given. `trained` is a folder that `shelfcast adapt` saved."""
        request = signals.SetCameraRequest(
            store=store,
            camera=camera,
            kind=signals.CameraKind.Value(f"CAMERA_KIND_{(kind or 'unspecified').upper()}"),
            department=department,
            hours=hours,
            keep_hours=keep_hours,
            calibration=calibration,
            model_files=_model_files(Path(trained)) if trained else {},
            shipped_model=shipped_model,
            validate_only=validate_only,
        )
        return ask_once("SetCamera", request, "camera")

    @operation
    def cameras(self, stores: Sequence[str] = ()) -> Steps[Answer[signals.Camera]]:
        return ask_pages(
            "ListCameras", signals.ListCamerasRequest(stores=ids(stores)), "cameras", signals.Camera
        )

    @operation
    def delete_camera(self, store: str, camera: str, *, validate_only: bool = False) -> Steps[bool]:
        """Erase it with its counts and kept frames. Gives whether there was one."""
        request = signals.DeleteCameraRequest(store=store, camera=camera, validate_only=validate_only)
        return ask_once("DeleteCamera", request, "found")

    @operation
    def send_frame(
        self,
        store: str,
        camera: str,
        image: bytes,
        taken_at: datetime | None = None,
        *,
        want_view: bool = False,
        validate_only: bool = False,
    ) -> Steps[signals.FrameReading]:
        """`image` is a file's content. A `taken_at` with no time zone is by this machine's clock."""
        frame = signals.Frame(store=store, camera=camera, image=image, want_view=want_view)
        if taken_at:
            frame.taken_at.FromDatetime(taken_at.astimezone(timezone.utc))
        return ask_once(
            "SendFrame", signals.SendFrameRequest(frame=frame, validate_only=validate_only), "reading"
        )

    @operation
    def camera_days(
        self, store: str, first_date: date | str = "", last_date: date | str = ""
    ) -> Steps[Answer[signals.CameraDay]]:
        """The footfall and weather that the store's cameras saw, for each day that is over."""
        request = signals.ListCameraDaysRequest(
            store=store, first_date=str(first_date), last_date=str(last_date)
        )
        return ask_pages("ListCameraDays", request, "days", signals.CameraDay)

    @operation
    def kept_frames(
        self, store: str, camera: str, *, limit: int | None = None
    ) -> Steps[Answer[signals.KeptFrame]]:
        """Oldest first, and anonymised."""
        request = signals.ListKeptFramesRequest(store=store, camera=camera)
        return ask_pages("ListKeptFrames", request, "frames", signals.KeptFrame, limit)


def _model_files(folder: Path) -> Mapping[str, bytes]:
    paths = list(folder.glob("*.safetensors"))
    if not paths:
        raise FileNotFoundError(f"{folder} holds no model that `shelfcast adapt` saved")
    return {path.name: path.read_bytes() for path in (*paths, *folder.glob("calibration.json"))}
