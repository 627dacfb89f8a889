"""The client of one Triton server, which gets its models over the load API."""

import logging
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Any

import grpc
import numpy as np
import tritonclient.grpc as triton
from tritonclient.utils import InferenceServerException, np_to_triton_dtype

from shelfcast.arrays import Tensors
from shelfcast.calls import holding, on_abandon, time_left
from shelfcast.errors import UnavailableError
from shelfcast.inference.repository import Bundle, probe_bundle

log = logging.getLogger(__name__)

_ASK_SECONDS, _WORK_SECONDS = 10, 180
_CHANNEL = [
    ("grpc.max_send_message_length", -1),
    ("grpc.max_receive_message_length", -1),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 500),
    ("grpc.enable_http_proxy", 0),
]


class CorruptingError(UnavailableError):
    """The server answers, and its answers are wrong."""


class Replica:
    def __init__(self, address: str) -> None:
        self.address = address
        self._calls: set[Any] = set()
        self._client = triton.InferenceServerClient(address, channel_args=_CHANNEL)
        # One for each model, so that loading a vision model never holds up a demand model.
        self._publishing = defaultdict[str, threading.Lock](threading.Lock)

    def check(self) -> None:
        """Refuse a server that is not there, or that changes a known tensor."""
        probe, sent = probe_bundle(), np.linspace(-3, 5, 1024, dtype=np.float32).reshape(32, 32)
        with holding(self._publishing[probe.name]), self._reachable():
            if not self._has(probe):
                self._load(probe)
            returned = self._infer(probe, {"sent": sent})["returned"]
        if not np.array_equal(sent, returned):
            raise CorruptingError(f"Triton at {self.address} corrupts tensors")

    def ping(self) -> None:
        with self._reachable():
            if not self._client.is_server_live(client_timeout=_ASK_SECONDS):
                raise UnavailableError(f"Triton at {self.address} is not live")

    def statistics(self) -> Any:
        """Triton's ModelStatisticsResponse, for all its models."""
        with self._reachable():
            return self._client.get_inference_statistics(client_timeout=_ASK_SECONDS)

    def publish(self, model: Bundle) -> None:
        """Load the model, unless Triton has it."""
        with holding(self._publishing[model.name]), self._reachable():
            if not self._has(model):
                self.check()
                self._load(model)
                log.info("Triton at %s has loaded %s", self.address, model.name)

    def run(self, model: Bundle, tensors: Tensors) -> Tensors:
        with self._reachable():
            try:
                return self._infer(model, tensors)
            except InferenceServerException as error:
                if error.status() == str(grpc.StatusCode.CANCELLED):
                    raise
                self.publish(model)  # a Triton that has restarted is empty
                return self._infer(model, tensors)

    def retire(self, model: Bundle) -> None:
        """It only frees memory, so its failure must not fail the change of model."""
        try:
            self._client.unload_model(model.name, client_timeout=_ASK_SECONDS)
        except InferenceServerException as error:
            log.warning("Triton did not unload %s: %s", model.name, error.message())

    def give_up(self) -> None:
        """Fail the calls in flight. A machine that has gone closes no connection, so they would wait."""
        for call in list(self._calls):
            call.cancel()

    def close(self) -> None:
        self._client.close()

    def _has(self, model: Bundle) -> bool:
        return bool(self._client.is_model_ready(model.name, client_timeout=_ASK_SECONDS))

    def _load(self, model: Bundle) -> None:
        self._client.load_model(
            model.name, config=model.config, files=model.files, client_timeout=_WORK_SECONDS
        )

    def _infer(self, model: Bundle, tensors: Tensors) -> Tensors:
        inputs = [
            triton.InferInput(name, each.shape, np_to_triton_dtype(each.dtype))
            for name, each in tensors.items()
        ]
        for declared, tensor in zip(inputs, tensors.values(), strict=True):
            declared.set_data_from_numpy(tensor)
        ended = SimpleQueue[tuple[Any, Exception | None]]()
        call = self._client.async_infer(
            model.name,
            inputs,
            lambda result, error: ended.put((result, error)),
            client_timeout=time_left(_WORK_SECONDS),
        )
        self._calls.add(call)
        try:
            with on_abandon(call.cancel):
                result, error = ended.get()
                if error:
                    raise error
        finally:
            self._calls.remove(call)
        return {output.name: result.as_numpy(output.name) for output in result.get_response().outputs}

    @contextmanager
    def _reachable(self) -> Iterator[None]:
        try:
            yield
        except InferenceServerException as error:
            raise UnavailableError(f"Triton at {self.address}: {error.message()}") from None
