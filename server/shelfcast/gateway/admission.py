"""How many calls run at once. Each kind has its own places, so slow ones cannot crowd out predictions."""

import threading

from shelfcast.errors import BusyError
from shelfcast.gateway.access import SCOPE_OF

LIMITS = {"predictions": 64, "other reads": 32, "writes": 16, "camera calls": 256}
SPARE = 64  # threads for health checks, and for refusing calls quickly
# Threads that compute share the interpreter. With many, the one that accepts or refuses calls starves.
_COMPUTING = {"predictions": 4}


class Lane:
    def __init__(self, kind: str) -> None:
        self.kind = kind
        self._places = threading.Semaphore(LIMITS[kind])
        self._turns = threading.Semaphore(_COMPUTING.get(kind, LIMITS[kind]))

    def __enter__(self) -> None:
        if not self._places.acquire(blocking=False):
            raise BusyError(f"the limit of {LIMITS[self.kind]} {self.kind} at once is reached: try again")
        self._turns.acquire()

    def __exit__(self, *_: object) -> None:
        self._turns.release()
        self._places.release()


def kind_of(path: str) -> str:
    service, _, method = path.rpartition("/")
    if service.endswith(".SignalsService"):
        return "camera calls"
    if method == "PredictStock":
        return "predictions"
    return "other reads" if SCOPE_OF.get(method) == "read" else "writes"
