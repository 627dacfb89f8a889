"""The servers that PredictStock is timed against. Each gives functions that make one call."""

import json
import socket
import sys
from contextlib import ExitStack, contextmanager
from functools import partial
from types import SimpleNamespace

import grpc
import lightgbm
import numpy as np
from tritonclient.grpc import service_pb2, service_pb2_grpc  # MLServer speaks the same protocol

from benchmarks.processes import PEERS, peer_environment, server
from benchmarks.speed.table import in_turns

TREES, LEAVES, FEATURES = 300, 63, 20
_UNLIMITED = [("grpc.max_receive_message_length", -1), ("grpc.enable_http_proxy", 0)]


def channel_to(address):
    return grpc.insecure_channel(address, _UNLIMITED)


@contextmanager
def rivals(scratch):
    """`echo(payload)` makes a call, and `lightgbm(rows)` gives a function that makes one."""
    model = _save_model(scratch / "mlserver")
    with (
        server(sys.executable, PEERS / "echo.py", ready=r"Echoing on (\S+)\.\n") as echo,
        server(
            peer_environment("mlserver") / "mlserver",
            "start",
            scratch / "mlserver",
            ready=r"(?s)\A(?=.*Loaded model 'demand').*gRPC server running on http://([\d.:]+)",
        ) as mlserver,
        channel_to(echo.address) as to_echo,
        channel_to(mlserver.address) as to_mlserver,
    ):
        infer = service_pb2_grpc.GRPCInferenceServiceStub(to_mlserver).ModelInfer
        yield SimpleNamespace(
            echo=to_echo.unary_unary("/bench/Echo"), lightgbm=partial(_fastest_call, infer, model)
        )


def _features(rows):
    return np.random.default_rng(0).normal(size=(rows, FEATURES)).astype(np.float32)


def _save_model(folder):
    """With MLServer's fastest settings: no worker processes, no metrics and no access log."""
    features = _features(10_000)
    sold = np.random.default_rng(1).poisson(np.exp(1 + features.mean(axis=1)))
    settings = {"objective": "tweedie", "num_leaves": LEAVES, "verbose": -1}
    model = lightgbm.train(settings, lightgbm.Dataset(features, sold), TREES)
    folder.mkdir()
    model.save_model(folder / "model.bst")
    with ExitStack() as taken:
        http, rpc = (
            taken.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in "12"
        )
    files = {
        "settings.json": {
            "host": "127.0.0.1",
            "http_port": http,
            "grpc_port": rpc,
            "grpc_max_message_length": 64 << 20,
            "parallel_workers": 0,
            "debug": False,
            "metrics_endpoint": None,
            **{name: str(folder / name) for name in ("metrics_dir", "environments_dir")},
        },
        "model-settings.json": {
            "name": "demand",
            "implementation": "mlserver_lightgbm.LightGBMModel",
            "parameters": {"uri": "./model.bst"},
        },
    }
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))
    return model


def _fastest_call(infer, model, rows):
    """The features are given ready-made, in whichever of the protocol's two encodings is faster."""
    features = _features(rows)
    tensor = {"name": "features", "datatype": "FP32", "shape": features.shape}
    encodings = {
        "raw": {"inputs": [tensor], "raw_input_contents": [features.tobytes()]},
        "typed": {"inputs": [tensor | {"contents": {"fp32_contents": features.ravel().tolist()}}]},
    }
    calls = {
        name: partial(infer, service_pb2.ModelInferRequest(model_name="demand", **fields))
        for name, fields in encodings.items()
    }
    answer = calls["typed"]().outputs[0].contents.fp64_contents
    np.testing.assert_allclose(answer[:10], model.predict(features[:10]), rtol=1e-5)
    timings = in_turns(calls, rounds=1)
    return calls[min(timings, key=lambda name: timings[name].median)]
