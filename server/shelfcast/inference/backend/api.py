"""Triton's C interface for backends, tritonbackend.h, in Python's terms. Its objects go by their address."""

import json
from ctypes import (
    CDLL,
    POINTER,
    byref,
    c_bool,
    c_char,
    c_char_p,
    c_int,
    c_int64,
    c_size_t,
    c_uint32,
    c_uint64,
    c_void_p,
    memmove,
    string_at,
)
from pathlib import Path
from typing import Any

from shelfcast.inference.backend.wire import Raw

_ERROR_INTERNAL = _RESPONSE_COMPLETE_FINAL = _REQUEST_RELEASE_ALL = 1
_INSTANCE_KIND_GPU = _MEMORY_GPU = 2

_TRITON = CDLL(None)


def new_error(message: str) -> int:
    text = message.encode(errors="backslashreplace")
    return _address_from("TRITONSERVER_ErrorNew", _ERROR_INTERNAL, text)


def folder_of(instance: int) -> Path:
    model, location = _model_of(instance), c_char_p()
    _call("TRITONBACKEND_ModelRepository", model, byref(c_int()), byref(location))
    version = _get(c_uint64, "TRITONBACKEND_ModelVersion", model)
    return Path(string_at(location).decode(), str(version.value))


def config_of(instance: int) -> Any:
    message = _get(c_void_p, "TRITONBACKEND_ModelConfig", _model_of(instance), 1)
    text, size = c_void_p(), c_size_t()
    _call("TRITONSERVER_MessageSerializeToJson", message, byref(text), byref(size))
    config = json.loads(string_at(text, size.value))
    _call("TRITONSERVER_MessageDelete", message)
    return config


def gpu_of(instance: int) -> int | None:
    if _get(c_int, "TRITONBACKEND_ModelInstanceKind", c_void_p(instance)).value != _INSTANCE_KIND_GPU:
        return None
    return _get(c_int, "TRITONBACKEND_ModelInstanceDeviceId", c_void_p(instance)).value


def inputs_of(request: int) -> dict[str, Raw]:
    count = _get(c_uint32, "TRITONBACKEND_RequestInputCount", c_void_p(request)).value
    return dict(
        _read(_get(c_void_p, "TRITONBACKEND_RequestInputByIndex", c_void_p(request), index))
        for index in range(count)
    )


def new_response(request: int) -> int:
    response = c_void_p()
    _call("TRITONBACKEND_ResponseNew", byref(response), c_void_p(request))
    return response.value or 0


def add_output(response: int, name: str, tensor: Raw) -> None:
    output, buffer, size = c_void_p(), c_void_p(), len(tensor.content)
    layout = tensor.data_type, (c_int64 * len(tensor.shape))(*tensor.shape), len(tensor.shape)
    _call("TRITONBACKEND_ResponseOutput", c_void_p(response), byref(output), name.encode(), *layout)
    _call_for_memory("TRITONBACKEND_OutputBuffer", output, byref(buffer), c_uint64(size))
    memmove(buffer, bytes(tensor.content), size)


def send(response: int, failure: str | None) -> None:
    error = c_void_p(new_error(failure) if failure else None)
    try:
        _call("TRITONBACKEND_ResponseSend", c_void_p(response), _RESPONSE_COMPLETE_FINAL, error)
    finally:
        _TRITON.TRITONSERVER_ErrorDelete(error)


def report_request(instance: int, request: int, succeeded: bool, times: list[int]) -> None:
    """`times` are monotonic nanoseconds: before the inputs, before and after the model, after the outputs."""
    subject = c_void_p(instance), c_void_p(request)
    _call("TRITONBACKEND_ModelInstanceReportStatistics", *subject, c_bool(succeeded), *map(c_uint64, times))


def report_batch(instance: int, size: int, times: list[int]) -> None:
    figures = map(c_uint64, [size, *times])
    _call("TRITONBACKEND_ModelInstanceReportBatchStatistics", c_void_p(instance), *figures)


def release(request: int) -> None:
    _call("TRITONBACKEND_RequestRelease", c_void_p(request), _REQUEST_RELEASE_ALL)


def _model_of(instance: int) -> c_void_p:
    return _get(c_void_p, "TRITONBACKEND_ModelInstanceModel", c_void_p(instance))


def _read(tensor: c_void_p) -> tuple[str, Raw]:
    name, code, shape, dimensions, buffers = c_char_p(), c_int(), POINTER(c_int64)(), c_uint32(), c_uint32()
    described = map(byref, (name, code, shape, dimensions, c_uint64(), buffers))
    _call("TRITONBACKEND_InputProperties", tensor, *described)
    content = bytearray()
    for index in range(buffers.value):
        buffer, size = c_void_p(), c_uint64()
        _call_for_memory("TRITONBACKEND_InputBuffer", tensor, index, byref(buffer), byref(size))
        content += (c_char * size.value).from_address(buffer.value or 0)
    return string_at(name).decode(), Raw(code.value, tuple(shape[: dimensions.value]), content)


def _call_for_memory(function: str, *arguments: object) -> None:
    _call(function, *arguments, byref(memory := c_int()), byref(c_int64()))
    if memory.value == _MEMORY_GPU:
        raise ValueError("tensors in CUDA shared memory are not supported")


def _get[Field: (c_void_p, c_int, c_uint32, c_uint64)](
    kind: type[Field], function: str, *arguments: object
) -> Field:
    _call(function, *arguments, byref(field := kind()))
    return field


def _call(function: str, *arguments: object) -> None:
    if error := _address_from(function, *arguments):
        message = string_at(_address_from("TRITONSERVER_ErrorMessage", c_void_p(error)))
        _TRITON.TRITONSERVER_ErrorDelete(c_void_p(error))
        raise RuntimeError(message.decode(errors="backslashreplace"))


def _address_from(function: str, *arguments: object) -> int:
    found = getattr(_TRITON, function)
    found.restype = c_void_p
    return found(*arguments) or 0
