"""An operation is written once, as the calls that it makes. Each client carries those out in its own way."""

import functools
import math
from collections.abc import Callable, Coroutine, Generator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, overload

import grpc

from shelfcast_client.answers import Answer
from shelfcast_client.connection import MOST_RETRIES, ShelfcastError

if TYPE_CHECKING:
    from shelfcast_client.client import AsyncClient, Client

PAGE = 2_000

Given = ParamSpec("Given")
Result = TypeVar("Result")


@dataclass
class Ask:
    """One call. Its answer comes back from the `yield`; that of a stream goes to `each`, piece by piece."""

    method: str
    request: object
    each: Callable[[Any], object] | None = None
    timeout: float | None = None


@dataclass
class Pause:
    seconds: float


Steps = Generator[Ask | Pause, Any, Result]


class operation(Generic[Given, Result]):
    """A method that gives its result on a Client, and a coroutine on an AsyncClient."""

    def __init__(self, steps: Callable[Concatenate[Any, Given], Steps[Result]]) -> None:
        self._steps, self.__doc__ = steps, steps.__doc__

    @overload
    def __get__(self, client: "Client", owner: object) -> Callable[Given, Result]: ...
    @overload
    def __get__(
        self, client: "AsyncClient", owner: object
    ) -> Callable[Given, Coroutine[Any, Any, Result]]: ...
    def __get__(self, client: Any, owner: object) -> Any:
        @functools.wraps(self._steps)
        def method(client: Any, /, *given: Any, **named: Any) -> Any:
            return client._run(self._steps(client, *given, **named))

        return method.__get__(client, type(client))


def ask_once(method: str, request: object, field: str | None = None) -> Steps[Any]:
    answer = yield Ask(method, request)
    return getattr(answer, field) if field else answer


def ask_pages(
    method: str, request: Any, field: str, kind: Any, limit: int | None = None
) -> Steps[Answer[Any]]:
    rows = Answer(kind)
    for page in (yield from all_pages(method, request, field, limit)):
        rows.add_page(page, field)
    return rows


def all_pages(method: str, request: Any, field: str, limit: int | None = None) -> Steps[list[Any]]:
    """They are of one state of the data: if that changes between two of them, it starts again."""
    pages: list[Any] = []
    wanted, first, restarts = math.inf if limit is None else limit, request.page_token, 0
    while (left := wanted - sum(len(getattr(page, field)) for page in pages)) > 0:
        request.page_size = min(PAGE, left)
        request.page_token = pages[-1].next_page_token if pages else first
        try:
            pages.append((yield Ask(method, request)))
        except ShelfcastError as error:
            if error.code != grpc.StatusCode.FAILED_PRECONDITION or not pages or restarts == MOST_RETRIES:
                raise
            pages, restarts = [], restarts + 1
            continue
        if not pages[-1].next_page_token:
            break
    return pages
