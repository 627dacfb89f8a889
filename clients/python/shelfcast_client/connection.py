"""What the two clients share: the channel's options, its credentials, and failed calls."""

import ipaddress
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

import grpc
from grpc_health.v1.health_pb2_grpc import HealthStub

from shelfcast_client.v1.analysis_pb2_grpc import AnalysisServiceStub
from shelfcast_client.v1.data_pb2_grpc import DataServiceStub
from shelfcast_client.v1.forecast_pb2_grpc import ForecastServiceStub
from shelfcast_client.v1.model_pb2_grpc import ModelServiceStub
from shelfcast_client.v1.replenishment_pb2_grpc import ReplenishmentServiceStub
from shelfcast_client.v1.signals_pb2_grpc import SignalsServiceStub

_STUBS: list[Any] = [
    HealthStub,
    AnalysisServiceStub,
    DataServiceStub,
    ForecastServiceStub,
    ModelServiceStub,
    ReplenishmentServiceStub,
    SignalsServiceStub,
]
_NOT_REPEATED = [
    {"service": "shelfcast.v1.ModelService", "method": "Train"},
    {"service": "grpc.health.v1.Health"},
]
MOST_RETRIES = 4  # gRPC's own limit


class ShelfcastError(Exception):
    """A call failed. `code` tells how, the message why, and `request_id` finds it in the service's log."""

    def __init__(self, code: grpc.StatusCode, message: str, request_id: str = "") -> None:
        super().__init__(message)
        self.code, self.request_id = code, request_id


class Connection:
    """`timeout` is each call's deadline in seconds, retries included. Certificates and keys are PEM.

    TLS is used if `tls` or a certificate is given, and whenever a token would leave this machine.
    """

    _channels: Any  # grpc, or grpc.aio

    def __init__(
        self,
        address: str = "127.0.0.1:50051",
        timeout: float = 600,
        *,
        token: str | None = None,
        tls: bool = False,
        root_certificates: bytes | None = None,
        certificate: bytes | None = None,
        private_key: bytes | None = None,
        retries: int = MOST_RETRIES,
    ) -> None:
        token = token and token.strip()
        if token and not (token.isascii() and token.isprintable()):
            raise ValueError("the token has characters that no token has")
        if bool(certificate) != bool(private_key):
            raise ValueError("a client's certificate and its private key go together")
        if not 0 <= retries <= MOST_RETRIES:
            raise ValueError(f"retries must be from 0 to {MOST_RETRIES}")
        if tls or root_certificates or certificate or (token and not _is_local(address)):
            credentials = grpc.ssl_channel_credentials(root_certificates, private_key, certificate)
            self._channel = self._channels.secure_channel(address, credentials, _options(retries))
        else:
            self._channel = self._channels.insecure_channel(address, _options(retries))
        self._methods = {name: call for stub in _STUBS for name, call in vars(stub(self._channel)).items()}
        self._timeout, self._metadata = timeout, (("authorization", f"Bearer {token}"),) if token else ()

    def _start(self, method: str, request: object, timeout: float | None) -> Any:
        return self._methods[method](request, timeout=timeout or self._timeout, metadata=self._metadata)


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except grpc.RpcError as error:
        metadata: Any = error.trailing_metadata() or ()
        request_id = next((value for key, value in metadata if key == "x-request-id"), "")
        raise ShelfcastError(error.code(), error.details() or error.code().name, request_id) from None


def _options(retries: int) -> list[tuple[str, object]]:
    policy = {
        "maxAttempts": retries + 1,
        "initialBackoff": "0.2s",
        "maxBackoff": "2s",
        "backoffMultiplier": 2,
        "retryableStatusCodes": ["UNAVAILABLE", "RESOURCE_EXHAUSTED"],
    }
    methods = [{"name": [{}], "retryPolicy": policy}, {"name": _NOT_REPEATED}] if retries else []
    return [
        ("grpc.service_config", json.dumps({"methodConfig": methods})),
        ("grpc.per_rpc_retry_buffer_size", 64 << 20),
        ("grpc.max_receive_message_length", -1),
        ("grpc.initial_reconnect_backoff_ms", 200),
        ("grpc.max_reconnect_backoff_ms", 1_000),
        ("grpc.enable_http_proxy", 0),  # or `http_proxy` would take even calls to this machine
    ]


def _is_local(address: str) -> bool:
    if address.startswith("unix:"):
        return True
    try:
        host = urlsplit(f"//{address}").hostname or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
