"""Pages, and the opaque tokens that lead from one to the next."""

import hashlib
from collections.abc import Iterable
from typing import Any, Protocol

import polars as pl

from shelfcast.errors import InputError, StateError

DEFAULT_PAGE, MAX_PAGE = 100, 5_000


class Paged(Protocol):
    @property
    def page_size(self) -> int: ...
    @property
    def page_token(self) -> str: ...


def page_size(request: Paged) -> int:
    if request.page_size < 0:
        raise InputError(f"page_size is {request.page_size}, and cannot be negative")
    return min(request.page_size or DEFAULT_PAGE, MAX_PAGE)


def token(position: int | None, question: object) -> str:
    """It holds only for the same `question`."""
    return "" if position is None else f"{_digest(question)}{position:x}"


def position_in(request: Paged, question: object) -> int:
    if not request.page_token:
        return 0
    digest, position = request.page_token[:12], request.page_token[12:]
    if not 0 < len(position) < 16 or request.page_token.strip("0123456789abcdef"):
        raise InputError("page_token is not one that this service gave")
    if digest != _digest(question):
        raise StateError(
            "the data or the request has changed since that page_token: start from the first page"
        )
    return int(position, 16)


def page_of(rows: pl.DataFrame, request: Paged, question: object) -> tuple[Iterable[dict[str, Any]], str]:
    """The page's rows with dates as text, and the next page's token."""
    first, size = position_in(request, question), page_size(request)
    page = rows.slice(first, size).cast({pl.Date: pl.String})
    return page.iter_rows(named=True), token(first + size if first + size < rows.height else None, question)


def _digest(question: object) -> str:
    return hashlib.sha256(repr(question).encode()).hexdigest()[:12]
