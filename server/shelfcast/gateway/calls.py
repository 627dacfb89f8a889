"""What every call goes through: errors become status codes here, and nowhere else."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import grpc

from shelfcast.errors import InputError, StateError, UnavailableError
from shelfcast.gateway.metrics import Metrics

log = logging.getLogger(__name__)

_CODES = {
    InputError: grpc.StatusCode.INVALID_ARGUMENT,
    StateError: grpc.StatusCode.FAILED_PRECONDITION,
    UnavailableError: grpc.StatusCode.UNAVAILABLE,
}
_LONGEST_MESSAGE = 2_000  # bytes: clients drop a status of more than 8 KB, and a byte may take three


class Calls(grpc.ServerInterceptor):
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self.has_started: Callable[[], bool] = lambda: False
        self._guarded = cache(self._guard)

    def intercept_service(self, continuation: Callable[..., Any], handler_call_details: Any) -> Any:
        handler, path = continuation(handler_call_details), handler_call_details.method
        return self._guarded(handler, path) if handler and path.startswith("/shelfcast.") else handler

    def _guard(self, handler: Any, path: str) -> Any:
        method = path.rpartition("/")[2]
        seconds = self._metrics.seconds.labels(method)
        calls = cache(lambda code: self._metrics.calls.labels(method, code.name))
        work = handler.unary_unary or handler.stream_unary or handler.unary_stream

        @contextmanager
        def watched(context: grpc.ServicerContext) -> Iterator[None]:
            started, code = time.perf_counter(), grpc.StatusCode.CANCELLED
            try:
                if not self.has_started():
                    raise UnavailableError("the service is starting")
                yield
                code = grpc.StatusCode.OK
            except grpc.RpcError:  # the caller has gone
                raise
            except Exception as error:
                code, message = _status(method, error)
                context.abort(code, message)
            finally:
                seconds.observe(time.perf_counter() - started)
                calls(code).inc()

        def answer(request: Any, context: grpc.ServicerContext) -> Any:
            with watched(context):
                return work(request, context)

        def stream(request: Any, context: grpc.ServicerContext) -> Iterator[Any]:
            with watched(context):
                yield from work(request, context)

        if handler.response_streaming:
            return handler._replace(unary_stream=stream)
        return handler._replace(**{"stream_unary" if handler.request_streaming else "unary_unary": answer})


def _status(method: str, error: Exception) -> tuple[grpc.StatusCode, str]:
    for kind, code in _CODES.items():
        if isinstance(error, kind):
            return code, str(error).encode()[:_LONGEST_MESSAGE].decode(errors="ignore")
    log.error("%s failed", method, exc_info=error)
    return grpc.StatusCode.INTERNAL, "an internal error; the service's log has the cause"
