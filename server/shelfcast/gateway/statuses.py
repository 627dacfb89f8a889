"""Errors become status codes here, and nowhere else."""

import errno
import logging
import os
import re

import grpc
from google.protobuf.message import Message
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status

from shelfcast.errors import (
    AccessError,
    BusyError,
    InputError,
    StateError,
    UnavailableError,
    UnknownCallerError,
)

log = logging.getLogger(__name__)

_KINDS = {
    InputError: (grpc.StatusCode.INVALID_ARGUMENT, "BAD_INPUT"),
    StateError: (grpc.StatusCode.FAILED_PRECONDITION, "NOT_READY"),
    UnavailableError: (grpc.StatusCode.UNAVAILABLE, "OUTAGE"),
    UnknownCallerError: (grpc.StatusCode.UNAUTHENTICATED, "NO_VALID_TOKEN"),
    AccessError: (grpc.StatusCode.PERMISSION_DENIED, "NOT_ALLOWED"),
    BusyError: (grpc.StatusCode.RESOURCE_EXHAUSTED, "TOO_MANY_CALLS"),
}
_LONGEST_MESSAGE = 1_000  # bytes: clients drop a status of more than 8 KB, and each byte may take six
_DISK_FULL = os.strerror(errno.ENOSPC)
_FIELD = re.compile(r"([a-z_]+)(\[\d+\]|\.[a-z_]+)*")


def status_of(error: Exception, request: object, request_id: str) -> grpc.Status:
    if isinstance(error, OSError) and _DISK_FULL in str(error):  # polars gives no errno
        error = UnavailableError(f"the gateway cannot write a temporary file: {_DISK_FULL}")
    if known := next((value for kind, value in _KINDS.items() if isinstance(error, kind)), None):
        (code, reason), message = known, str(error).encode()[:_LONGEST_MESSAGE].decode(errors="ignore")
    else:
        log.error("A call failed", exc_info=error)
        code, reason = grpc.StatusCode.INTERNAL, "INTERNAL"
        message = "an internal error; the service's log has the cause"
    status = status_pb2.Status(code=code.value[0], message=message)
    info = error_details_pb2.ErrorInfo(reason=reason, domain="shelfcast", metadata={"request_id": request_id})
    status.details.add().Pack(info)
    # A message about one field starts with its name.
    field = isinstance(error, InputError) and _FIELD.match(message)
    if field and isinstance(request, Message) and field[1] in request.DESCRIPTOR.fields_by_name:
        violation = error_details_pb2.BadRequest.FieldViolation(field=field[0], description=message)
        status.details.add().Pack(error_details_pb2.BadRequest(field_violations=[violation]))
    result: grpc.Status = rpc_status.to_status(status)
    return result
