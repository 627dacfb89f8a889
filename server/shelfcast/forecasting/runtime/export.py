"""Writing the TCN's graph for ONNX Runtime: `make graphs` runs this.

The weights are among the graph's inputs, so one file serves every trained model of a period.
"""

import warnings

import onnx
import torch
from torch import nn

from shelfcast.forecasting.learning.batches import Outlook
from shelfcast.forecasting.models.network import Network
from shelfcast.forecasting.models.tcn import TCN
from shelfcast.forecasting.practice.pretraining import blank_card
from shelfcast.forecasting.runtime.graph import graph_file
from shelfcast.forecasting.tensors import INPUTS
from shelfcast.periods import Period


def write_graph(period: Period) -> None:
    network = Network(blank_card("tcn", period), TCN())
    for weights in network.parameters():
        nn.init.normal_(weights)  # the exporter would merge equal ones
    example = {
        name: torch.zeros(3, *(7 if n < 0 else n for n in spec.dims), dtype=getattr(torch, spec.dtype.name))
        for name, spec in INPUTS.items()
    }
    axes = {
        name: {0: "batch", 1: "horizon"} if spec.dims[0] < 0 else {0: "batch"}
        for name, spec in INPUTS.items()
    }
    file = str(graph_file(period))
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            (example, {}),
            file,
            dynamo=False,
            export_params=False,
            do_constant_folding=False,
            input_names=list(INPUTS),
            output_names=list(Outlook._fields),
            dynamic_axes=axes,
        )
    model = onnx.load(file)
    for given in model.graph.input:
        if given.name.startswith("embeddings."):
            given.type.tensor_type.shape.dim[0].dim_param = given.name
    onnx.save(model, file)


if __name__ == "__main__":
    for each in Period:
        write_graph(each)
