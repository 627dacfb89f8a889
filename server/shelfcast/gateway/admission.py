"""How many calls run at once. Each kind has its own places, so slow ones cannot crowd out predictions."""

import threading
from dataclasses import dataclass, field

from shelfcast.errors import BusyError
from shelfcast.gateway.access import SCOPE_OF

LIMITS = {"reads": 64, "writes": 16, "camera calls": 256}
SPARE = 64  # threads for health checks, and for refusing calls quickly


@dataclass
class Lane:
    kind: str
    _places: threading.Semaphore = field(init=False)

    def __post_init__(self) -> None:
        self._places = threading.Semaphore(LIMITS[self.kind])

    def __enter__(self) -> None:
        if not self._places.acquire(blocking=False):
            raise BusyError(f"the limit of {LIMITS[self.kind]} {self.kind} at once is reached: try again")

    def __exit__(self, *_: object) -> None:
        self._places.release()


def kind_of(path: str) -> str:
    service, _, method = path.rpartition("/")
    if service.endswith(".SignalsService"):
        return "camera calls"
    return "reads" if SCOPE_OF.get(method) == "read" else "writes"
