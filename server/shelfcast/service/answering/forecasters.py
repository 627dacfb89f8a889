"""The panels of the blocks that were used last, which what-ifs start from."""

import threading
from collections.abc import Callable, Collection, Hashable

from shelfcast.calls import holding
from shelfcast.forecasting.prediction import Forecaster

MOST_KEPT = 2  # a panel can take over 1 GB


class Forecasters:
    def __init__(self) -> None:
        self._kept: list[tuple[Hashable, Forecaster]] = []  # the newest last
        self._building = threading.Lock()

    def get(self, key: Hashable, periods: int, build: Callable[[], Forecaster]) -> Forecaster:
        """`key` stands for all that the panel is made of. One that is kept waits for no other to be built."""
        if found := self._find(key, periods):
            return found
        with holding(self._building):
            return self._find(key, periods) or self._add(key, build)

    def new(self, key: Hashable, build: Callable[[], Forecaster]) -> Forecaster:
        with holding(self._building):
            return self._add(key, build)

    def forget(self, keys: Collection[Hashable]) -> None:
        with holding(self._building):
            self._kept = [each for each in self._kept if each[0] not in keys]

    def _add(self, key: Hashable, build: Callable[[], Forecaster]) -> Forecaster:
        self._kept = [each for each in self._kept if each[0] != key][1 - MOST_KEPT :]  # room first
        self._kept = [*self._kept, (key, built := build())]
        return built

    def _find(self, key: Hashable, periods: int) -> Forecaster | None:
        return next((each for known, each in self._kept if known == key and each.horizon >= periods), None)
