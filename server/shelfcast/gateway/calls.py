"""What every call goes through: its id, its token, a place among the others, and a record of how it ended."""

import logging
import random
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import grpc

from shelfcast.calls import Abandoned, Call, current_call
from shelfcast.errors import InputError, UnavailableError
from shelfcast.gateway.access import SCOPE_OF, check_scope, keep_to
from shelfcast.gateway.admission import LIMITS, Lane, kind_of
from shelfcast.gateway.ids import check_ids
from shelfcast.gateway.metrics import Metrics
from shelfcast.gateway.statuses import status_of
from shelfcast.service.service import Service

log = logging.getLogger(__name__)

REQUEST_ID = "x-request-id"
_PLAIN_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
_OK, _BUSY = grpc.StatusCode.OK, grpc.StatusCode.RESOURCE_EXHAUSTED


class Calls(grpc.ServerInterceptor):
    service: Service

    def __init__(self, metrics: Metrics) -> None:
        self._metrics, self._lanes = metrics, {kind: Lane(kind) for kind in LIMITS}
        self._guarded = cache(self._guard)

    def intercept_service(self, continuation: Callable[..., Any], handler_call_details: Any) -> Any:
        handler, path = continuation(handler_call_details), handler_call_details.method
        return self._guarded(handler, path) if handler and path.startswith("/shelfcast.") else handler

    def _guard(self, handler: Any, path: str) -> Any:
        method, lane, service = path.rpartition("/")[2], self._lanes[kind_of(path)], self.service
        seconds = self._metrics.seconds.labels(method)
        calls = cache(lambda code: self._metrics.calls.labels(method, code.name))
        shape = "_".join(
            "stream" if flag else "unary" for flag in (handler.request_streaming, handler.response_streaming)
        )
        work, audited = getattr(handler, shape), lane.kind == "writes" or method not in SCOPE_OF

        def checked(request: Any, stores: frozenset[str] | None) -> Any:
            if stores is not None:
                keep_to(stores, method, request, service.stores)
            check_ids(request)
            return request

        def checked_stream(requests: Iterator[Any], authorization: str) -> Iterator[Any]:
            for request in requests:  # a token may be revoked while its stream is open
                yield checked(request, service.tokens.grant_for(authorization).stores)

        @contextmanager
        def admitted(request: Any, context: grpc.ServicerContext) -> Iterator[Any]:
            started, code, caller, problem = time.perf_counter(), grpc.StatusCode.CANCELLED, "", ""
            metadata: dict[str, Any] = dict(context.invocation_metadata())
            request_id = metadata.get(REQUEST_ID, "")
            if not _PLAIN_ID.fullmatch(request_id):
                request_id = f"{random.getrandbits(64):016x}"
            current_call.set(call := Call(request_id, context))
            try:
                if not service.started.is_set():
                    raise UnavailableError("the service is starting")
                grant = service.tokens.grant_for(authorization := metadata.get("authorization", ""))
                caller, call.stores = grant.name, grant.stores
                check_scope(grant, method)
                if not handler.request_streaming and (request := next(request, None)) is None:
                    raise InputError("the call has no request")
                with lane:
                    if handler.request_streaming:
                        yield checked_stream(request, authorization)
                    else:
                        yield checked(request, grant.stores)
                code = _OK
                context.set_trailing_metadata(((REQUEST_ID, request_id), *_provenance(service)))
            except Abandoned, grpc.RpcError:
                if context.time_remaining() <= 0:
                    code = grpc.StatusCode.DEADLINE_EXCEEDED
                context.abort(code, "the caller has gone")
            except Exception as error:
                status = status_of(service.fit_to_show(error), request, request_id)
                code, problem = status.code, status.details
                context.set_trailing_metadata(((REQUEST_ID, request_id), *status.trailing_metadata))
                context.abort(code, problem)
            finally:
                seconds.observe(taken := time.perf_counter() - started)
                calls(code).inc()
                # Successful reads and overload are in the metrics: logging each would slow the rest.
                if code not in (_OK, _BUSY) or (code is _OK and audited):
                    facts = {"method": method, "code": code.name, "token": caller, "seconds": round(taken, 4)}
                    log.info("%s: %s", method, problem or code.name, extra={"facts": facts})
                current_call.set(None)

        def answer(request: Any, context: grpc.ServicerContext) -> Any:
            with admitted(request, context) as allowed:
                return work(allowed, context)

        def stream(request: Any, context: grpc.ServicerContext) -> Iterator[Any]:
            with admitted(request, context) as allowed:
                yield from work(allowed, context)

        # As a stream, a request is not read into memory until its caller has been let in.
        guarded = {"stream_stream": stream} if handler.response_streaming else {"stream_unary": answer}
        return handler._replace(request_streaming=True, **guarded)


def _provenance(service: Service) -> Iterator[tuple[str, str]]:
    if version := service.model_version:
        yield "shelfcast-model-version", version
    if (age := service.freshness.age()) is not None:
        yield "shelfcast-data-age-seconds", f"{age:.0f}"
