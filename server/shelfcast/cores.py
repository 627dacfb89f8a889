"""Spreading work that frees the GIL over the machine's cores."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any

MOST_THREADS = 16  # more would only wait for the GIL, and a container sees all the cores of its host

type Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]  # Python's own, or a cluster's


def on_all_cores[Part, Result](work: Callable[[Part], Result], parts: Sequence[Part]) -> list[Result]:
    """Each part runs under the caller's deadline. A failure or a Ctrl-C drops those that have not begun."""
    if len(parts) < 2:
        return [work(part) for part in parts]
    caller = copy_context()
    with ThreadPoolExecutor(min(os.process_cpu_count() or 1, MOST_THREADS)) as pool:
        return list(pool.map(lambda part: caller.copy().run(work, part), parts))
