"""Adding, changing and erasing cameras."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from shelfcast.errors import InputError
from shelfcast.inference.vision import Adapted, Vision
from shelfcast.service.cameras.summing import judge_days, sum_up_store
from shelfcast.service.clock import Clock
from shelfcast.storage.cameras import settings
from shelfcast.storage.cameras.kept import erase_expired, shorten_keeping
from shelfcast.storage.cameras.schema import cameras
from shelfcast.storage.cameras.settings import Camera, Kind, cameras_where, find_camera, known_camera
from shelfcast.storage.database import Database, Turn
from shelfcast.storage.frames import among
from shelfcast.tables.problems import shown
from shelfcast.vision.counting.calibration import Calibration
from shelfcast.vision.counting.counter import CALIBRATION_FILE
from shelfcast.vision.footfall.days import quarters_of

LONGEST_ID, MOST_KEEP_HOURS, MOST_CAMERAS = 100, 720, 500


@dataclass(frozen=True)
class Change:
    """What is None stays as it is."""

    kind: Kind | None = None
    department: str | None = None
    hours: str | None = None
    keep_hours: int | None = None
    calibration: str | None = None
    model_files: Mapping[str, bytes] = field(default_factory=dict)
    shipped_model: bool = False


@dataclass(frozen=True)
class Registry:
    database: Database
    vision: Vision
    clock: Clock

    def set(self, store: str, name: str, change: Change, validate_only: bool = False) -> Camera:
        check_name("camera", name)
        stated, model = _checked(change), None
        if change.model_files:
            with self.database.reading() as connection:
                known = find_camera(connection, store, name)
            model = Adapted.of(change.model_files)
            self.vision.try_out(change.kind or (known.kind if known else Kind.COUNTING), model)
        if model or change.shipped_model:
            stated["model"] = model and model.digest
        with self.database.writing(Turn.CAMERAS) as connection:
            if not (before := find_camera(connection, store, name)):
                settings.check_store(connection, store)
                if len(cameras_where(connection, cameras.c.store == store)) >= MOST_CAMERAS:
                    raise InputError(f"camera: a store may have at most {MOST_CAMERAS}")
                before = Camera(store, name, change.kind or Kind.COUNTING, self.clock.moment())
            if change.calibration is None and "calibration" in stated:
                stated["calibration"] = _with_region(str(stated["calibration"]), before.calibration)
            content = model.content_of(model.digest) if model else None
            settings.save_camera(connection, _changed(before, change.kind, stated), content)
            after = known_camera(connection, store, name)
            if after.keep_hours < before.keep_hours:
                shorten_keeping(connection, after, before.keep_hours - after.keep_hours)
                erase_expired(connection, self.clock.moment())
            if after.hours != before.hours:
                judge_days(connection, after)
                sum_up_store(connection, store)
            if validate_only:
                connection.rollback()
        return after

    def delete(self, store: str, name: str, validate_only: bool = False) -> bool:
        check_name("camera", name)
        with self.database.writing(Turn.CAMERAS) as connection:
            if (camera := find_camera(connection, store, name)) and not validate_only:
                settings.delete_camera(connection, camera)
                sum_up_store(connection, store)
        return camera is not None

    def in_stores(self, stores: Sequence[str] = (), after: int = 0) -> list[Camera]:
        """With no stores, all cameras. `after` is a camera's number."""
        named = [among(cameras.c.store, list(stores))] if stores else []
        with self.database.reading() as connection:
            return cameras_where(connection, cameras.c.number > after, *named)

    def gaps(self) -> dict[tuple[str, str], float]:
        """By store and camera, the seconds since its last live frame, or else since it was added."""
        now = self.clock.moment()
        return {
            (camera.store, camera.name): max(
                (now - (camera.last_live_frame or camera.added_at)).total_seconds(), 0
            )
            for camera in self.in_stores()
        }


def calibration_in(text: str | bytes) -> Calibration:
    return Calibration.from_json(text or "{}")


def _text_of(calibration: Calibration) -> str:
    return "" if calibration == Calibration() else calibration.to_json()


def check_name(field: str, name: str) -> None:
    if not (0 < len(name) <= LONGEST_ID and name.isprintable() and name == name.strip()):
        raise InputError(
            f"{field}: {shown(name)} must be 1 to {LONGEST_ID} printable characters, with no space at an end"
        )


def _checked(change: Change) -> dict[str, object]:
    """The settings that a change states, by the fields of Camera."""
    if change.department:
        check_name("department", change.department)
    if change.hours:
        quarters_of(change.hours)
    if not 0 <= (change.keep_hours or 0) <= MOST_KEEP_HOURS:
        raise InputError(f"keep_hours is {change.keep_hours}, and must be from 0 to {MOST_KEEP_HOURS}")
    if change.model_files and change.shipped_model:
        raise InputError("shipped_model cannot go with model_files")
    text = change.model_files.get(CALIBRATION_FILE) if change.calibration is None else change.calibration
    stated = {
        "department": change.department,
        "hours": change.hours,
        "keep_hours": change.keep_hours,
        "calibration": None if text is None else _text_of(calibration_in(text)),
    }
    return {name: value for name, value in stated.items() if value is not None}


def _with_region(adapted: str, before: str) -> str:
    """A model that was adapted with no region leaves the camera's as it is."""
    calibration = calibration_in(adapted)
    return _text_of(replace(calibration, region=calibration.region or calibration_in(before).region))


def _changed(before: Camera, kind: Kind | None, stated: Mapping[str, object]) -> Camera:
    if kind and kind != before.kind:
        raise InputError(f"kind: {shown(before.name)} is a {before.kind} camera; delete it first")
    after = replace(before, **stated)  # type: ignore[arg-type]
    if after.kind == Kind.CLIMATE:
        if unused := [name for name in ("department", "hours", "calibration") if getattr(after, name)]:
            raise InputError(f"{unused[0]}: a climate camera has none")
        return after
    same_view = (after.model, after.calibration) == (before.model, before.calibration)
    return after if same_view else replace(after, setup=before.setup + 1)
