"""The entries of model_repository/, made ready for Triton's load API."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files

from google.protobuf import json_format, text_format
from tritonclient.grpc import model_config_pb2
from tritonclient.utils import np_to_triton_dtype

from shelfcast.forecasting.tensors import INPUTS, MAX_BATCH, OUTPUTS
from shelfcast.vision.climate import classes
from shelfcast.vision.counting import counter

_REPOSITORY = files("shelfcast") / "model_repository"


@dataclass(frozen=True)
class Bundle:
    """A model's name comes from its content, so services that share a Triton never get each other's."""

    name: str
    config: str  # JSON
    files: dict[str, bytes]


def probe_bundle() -> Bundle:
    return _bundle("probe", _config("probe"), {})


def demand_bundle(trained: Mapping[str, bytes]) -> Bundle:
    config = _config("demand")
    config.max_batch_size = MAX_BATCH
    for declared, specs in ((config.input, INPUTS), (config.output, OUTPUTS)):
        for name, spec in specs.items():
            declared.add(name=name, data_type=f"TYPE_{np_to_triton_dtype(spec.dtype)}", dims=spec.dims)
    return _bundle("demand", config, trained)


def vision_bundle(entry: str) -> Bundle:
    """`counting` or `climate`, with the weights that ship."""
    folder, names = {
        "counting": (counter.SHIPPED, counter.FILES),
        "climate": (classes.SHIPPED, [classes.MODEL_FILE]),
    }[entry]
    return _bundle(entry, _config(entry), {name: (folder / name).read_bytes() for name in names})


def _config(entry: str) -> model_config_pb2.ModelConfig:
    return text_format.Parse(
        (_REPOSITORY / entry / "config.pbtxt").read_text(), model_config_pb2.ModelConfig()
    )


def _bundle(entry: str, config: model_config_pb2.ModelConfig, trained: Mapping[str, bytes]) -> Bundle:
    contents = {"model.py": (_REPOSITORY / entry / "1" / "model.py").read_bytes(), **trained}
    text = json_format.MessageToJson(config, preserving_proto_field_name=True, sort_keys=True)
    digest = hashlib.sha256(text.encode())
    for name in sorted(contents):
        digest.update(contents[name])
    paths = {f"file:1/{name}": content for name, content in contents.items()}
    return Bundle(f"shelfcast-{entry}-{digest.hexdigest()[:12]}", text, paths)
