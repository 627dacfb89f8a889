"""Working through many series a chunk at a time, on all cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from shelfcast.arrays import Ints

CHUNK_PERIODS = 4_096  # series times periods: 4 MB of paths, or some milliseconds of work

Part = TypeVar("Part")


def in_chunks(rows: Ints, periods: int, work: Callable[[Ints], None]) -> None:
    """Call `work` on each chunk of `rows`, on all cores where there are several chunks."""
    size = max(CHUNK_PERIODS // periods, 1)
    on_all_cores(work, [rows[start : start + size] for start in range(0, max(len(rows), 1), size)])


def on_all_cores(work: Callable[[Part], None], parts: Sequence[Part]) -> None:
    if len(parts) == 1:
        work(parts[0])
        return
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(work, parts))
