"""Between the network in torch and a Counter's weights."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn

from shelfcast.arrays import Floats, Tensors
from shelfcast.vision.backbone import Block
from shelfcast.vision.counting.calibration import Calibration
from shelfcast.vision.counting.counter import Counter
from shelfcast.vision.counting.grid import Mapper
from shelfcast.vision.counting.network import CountingNetwork
from shelfcast.vision.images import Pixels

SAMPLES = 12


def network_from(weights: Tensors) -> CountingNetwork:
    network = CountingNetwork(criss_cross="attention.gain" in weights)
    network.load_state_dict({name: torch.tensor(weights[name]) for name in network.state_dict()})
    return network


def in_torch(weights: Tensors, device: str) -> Mapper:
    return partial(_maps, network_from(weights).to(device))


@torch.inference_mode()
def _maps(network: CountingNetwork, pixels: Pixels) -> Floats:
    return network(torch.tensor(pixels[None], device=network.readout.weight.device))[0].cpu().numpy()


def counter_from(network: CountingNetwork, frames: Sequence[Pixels], calibration: Calibration) -> Counter:
    """A few of the `frames`, which are typical and in whole cells, set the range of each layer's 8 bits."""
    weights = {name: values.cpu().numpy() for name, values in network.state_dict().items()}
    weights |= _statistics(network, frames[:: -(-len(frames) // SAMPLES)])
    return Counter(
        {name: values.astype(np.float16, order="C") for name, values in weights.items()}, calibration
    )


def _statistics(network: CountingNetwork, frames: Sequence[Pixels]) -> Tensors:
    """A range is the mean of the frames' extremes: a rare outlier is better cut off."""
    seen = defaultdict(list)

    def note(name: str, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
        for key, values in ((f"range.{name}.input", inputs[0]), (f"range.{name}", output)):
            seen[key].append([values.amin().item(), values.amax().item()])
        seen[f"mean.{name}.input"].append(inputs[0].mean((0, 2, 3)).tolist())

    with ExitStack() as hooks:
        for name, layer in network.named_modules():
            if isinstance(layer, nn.Conv2d | Block):
                hooks.enter_context(layer.register_forward_hook(partial(note, name)))
        for pixels in frames:
            _maps(network, pixels)
    return {name: np.mean(figures, 0) for name, figures in seen.items()}
