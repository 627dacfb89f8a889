"""Working through many series a chunk at a time, on all cores."""

from collections.abc import Callable

from shelfcast.arrays import Ints
from shelfcast.cores import on_all_cores

CHUNK_PERIODS = 4_096  # series times periods: 4 MB of paths, or some milliseconds of work


def in_chunks(rows: Ints, periods: int, work: Callable[[Ints], None]) -> None:
    """Call `work` on each chunk of `rows`, on all cores where there are several chunks."""
    size = max(CHUNK_PERIODS // periods, 1)
    on_all_cores(work, [rows[start : start + size] for start in range(0, max(len(rows), 1), size)])
