"""How hot loops are compiled."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import numba
from numba.core.dispatcher import Dispatcher


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile with numba on first use, keep the result on disk, and run without the GIL."""
    return _compiled(function, fastmath=False)


def vectorised[Function: Callable[..., Any]](function: Function) -> Function:
    """The same, and free to add in any order. A machine's results still repeat exactly."""
    return _compiled(function, fastmath={"reassoc", "contract", "nsz"})


def _compiled[Function: Callable[..., Any]](function: Function, fastmath: Any) -> Function:
    # numba's cache watches only the function's own file, so its name must tell of the loops that it imports.
    loops = (each.py_func for each in function.__globals__.values() if isinstance(each, Dispatcher))
    imported = [each for each in loops if each.__module__ != function.__module__]
    if text := b"".join(
        each.__qualname__.encode() + Path(each.__code__.co_filename).read_bytes() for each in imported
    ):
        function.__qualname__ += f"_{zlib.crc32(text):x}"
    return cast(
        Function, numba.njit(cache=True, nogil=True, error_model="numpy", fastmath=fastmath)(function)
    )
