"""Hosts a trained demand model, whose files lie beside this one."""

from pathlib import Path

import torch
import triton_python_backend_utils as backend

from shelfcast.forecasting.model import Model
from shelfcast.inference.batching import run_together


class TritonPythonModel:
    def initialize(self, arguments):
        if arguments["model_instance_kind"] == "GPU" and torch.cuda.is_available():
            torch.cuda.set_device(int(arguments["model_instance_device_id"]))
        self.model = Model.load(Path(__file__).parent)

    def execute(self, requests):
        inputs = [{tensor.name(): tensor.as_numpy() for tensor in request.inputs()} for request in requests]
        return [
            backend.InferenceResponse([backend.Tensor(name, array) for name, array in outputs.items()])
            for outputs in run_together(self.model.run, inputs)
        ]
