"""Every RPC of the API, found in its descriptors, so that a new one is tested without being listed."""

import importlib
import pkgutil
from dataclasses import dataclass

import grpc
from google.protobuf.message_factory import GetMessageClass

import shelfcast_client.v1

_FILES = [
    importlib.import_module(module.name).DESCRIPTOR
    for module in pkgutil.iter_modules(shelfcast_client.v1.__path__, "shelfcast_client.v1.")
    if module.name.endswith("_pb2")
]
RPCS = [rpc for file in _FILES for service in file.services_by_name.values() for rpc in service.methods]


@dataclass
class Outcome:
    code: str
    text: str  # all that the caller was told


def call(address, rpc, request, token=None):
    path, reply = f"/{rpc.containing_service.full_name}/{rpc.name}", GetMessageClass(rpc.output_type)
    metadata = [("authorization", f"Bearer {token}")] if token else []
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        method = channel.stream_stream(path, type(request).SerializeToString, reply.FromString)
        try:
            replies = list(method(iter([request]), metadata=metadata, timeout=120))
        except grpc.RpcError as error:
            return Outcome(error.code().name, error.details())
    for each in replies:
        if hasattr(each, "data_age_seconds"):
            each.data_age_seconds = 0
    return Outcome("OK", "".join(map(str, replies)))


def with_store(message, store):
    """Names the store wherever the message can name one."""
    for field in message.DESCRIPTOR.fields:
        value = getattr(message, field.name)
        if field.message_type and "store" in field.message_type.fields_by_name:
            with_store(value.add() if field.is_repeated else value, store)
        elif field.name == "stores":
            value.append(store)
        elif field.name == "store":
            message.store = store
    return message
