"""Reading a frame. Its pixels go to Triton and nowhere else, unless their people are painted over first."""

import threading
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import Enum, auto

import numpy as np

from shelfcast.calls import holding
from shelfcast.errors import InputError, UnavailableError
from shelfcast.inference.vision import Adapted, Vision
from shelfcast.service.cameras.registry import calibration_in, check_name
from shelfcast.service.clock import Clock
from shelfcast.storage.cameras.kept import KeptFrame, keep_frame, kept_after, would_keep
from shelfcast.storage.cameras.readings import readings_before, record_reading
from shelfcast.storage.cameras.settings import Camera, Kind, known_camera, read_camera_model
from shelfcast.storage.database import Database, Turn
from shelfcast.vision.climate.classes import BAD_FOR_SHOPPING
from shelfcast.vision.frames import fingerprint, frozen, is_dark
from shelfcast.vision.images import Pixels, decode, encode, resized
from shelfcast.vision.privacy import anonymise

CLOCK_SLACK, OLDEST = timedelta(minutes=10), timedelta(days=3653)
VIEW_SIDE, MOST_PEOPLE = 1024, 1e6


class State(Enum):
    LIVE = auto()
    DARK = auto()
    FROZEN = auto()


@dataclass(frozen=True)
class Frame:
    store: str
    camera: str
    image: bytes = field(repr=False)
    taken_at: datetime | None = None
    want_view: bool = False


@dataclass(frozen=True)
class Reading:
    taken_at: datetime
    state: State
    count: float | None = None
    weather: str = ""
    view: bytes = field(default=b"", repr=False)


class Frames:
    def __init__(self, database: Database, vision: Vision, clock: Clock) -> None:
        self._database, self._vision, self._clock = database, vision, clock
        # One frame at a time, however many wait: the other cores and the memory are for predictions.
        self._turn = threading.Lock()

    def read(self, frame: Frame, validate_only: bool = False) -> Reading:
        check_name("camera", frame.camera)
        now = self._clock.moment()
        taken_at = frame.taken_at or now
        with holding(self._turn):
            pixels = decode(frame.image)
            picture = fingerprint(pixels)
            with self._database.reading() as connection:
                camera = known_camera(connection, frame.store, frame.camera)
                self._check_time(camera, taken_at, now)
                before = readings_before(connection, camera, taken_at)
                keep = not validate_only and would_keep(connection, camera, taken_at)
            if is_dark(pixels):  # heads cannot be found in it, so it is neither shown nor kept
                reading, value, view = Reading(taken_at, State.DARK), None, b""
            else:
                reading, value = self._measure(camera, pixels, taken_at)
                if frozen(
                    before.followed_by(taken_at.timestamp(), value, picture), camera.kind == Kind.CLIMATE
                )[-1]:
                    reading, keep = Reading(taken_at, State.FROZEN), False
                view = self._anonymised(camera, pixels) if keep or frame.want_view else b""
        if not validate_only:
            with self._database.writing(Turn.CAMERAS) as connection:
                # Its settings may have changed meanwhile.
                camera = replace(known_camera(connection, frame.store, frame.camera), setup=camera.setup)
                record_reading(connection, camera, taken_at, picture, value, reading.state is State.LIVE, now)
                if keep and view and camera.keep_hours:
                    keep_frame(connection, camera, taken_at, view, now)
        return replace(reading, view=view) if frame.want_view else reading

    def kept(self, store: str, camera: str, after_minute: int, most: int) -> list[KeptFrame]:
        check_name("camera", camera)
        with self._database.reading() as connection:
            known = known_camera(connection, store, camera)
            return kept_after(connection, known, after_minute, most, self._clock.moment())

    def _check_time(self, camera: Camera, taken_at: datetime, now: datetime) -> None:
        pinned = self._clock.pinned
        times = [now, camera.midnight(pinned + timedelta(days=1))] if pinned else [now]
        if not min(times) - OLDEST < taken_at <= max(times) + CLOCK_SLACK:
            side = "in the future" if taken_at > now else "over ten years ago"
            raise InputError(f"taken_at: {taken_at:%Y-%m-%d %H:%M} UTC is {side}; check the camera's clock")

    def _measure(self, camera: Camera, pixels: Pixels, taken_at: datetime) -> tuple[Reading, float]:
        """With the value to record. A frozen frame has one too: a late frame may show that it was live."""
        model = Adapted(camera.model, self._stored_model) if camera.model else None
        if camera.kind == Kind.CLIMATE:
            weather = self._vision.weather(pixels, model)
            return Reading(taken_at, State.LIVE, weather=weather), float(weather in BAD_FOR_SHOPPING)
        view = calibration_in(camera.calibration).view(pixels)
        count = max(view.count(self._vision.maps(view.pixels, model)), 0.0)
        if not count < MOST_PEOPLE:
            raise InputError("camera: its model gives no usable count; adapt it again")
        return Reading(taken_at, State.LIVE, count), count

    def _stored_model(self, digest: str) -> bytes:
        with self._database.reading() as connection:
            if not (content := read_camera_model(connection, digest)):
                raise UnavailableError("the camera's model has just changed; send the frame again")
        return content

    def _anonymised(self, camera: Camera, pixels: Pixels) -> bytes:
        """Always by the shipped counter, and on the whole frame: a camera's own may ignore some people."""
        scale = min(VIEW_SIDE / max(pixels.shape), 1)
        height, width = (max(round(side * scale), 1) for side in pixels.shape[:2])
        # It misses half of the heads that lie on their side or hang upside down.
        turns = round(calibration_in(camera.calibration).rotation / 90)
        upright = np.rot90(resized(pixels, height, width), -turns)
        return encode(np.rot90(anonymise(upright, self._vision.maps), turns))
