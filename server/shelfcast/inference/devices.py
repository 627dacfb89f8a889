"""Inside Triton: what a model may compute on."""

import os
from collections.abc import Mapping


def vision_threads() -> int:
    """Half the cores. The rest are for predictions."""
    return max(len(os.sched_getaffinity(0)) // 2, 1)


def choose_device(arguments: Mapping[str, str]) -> bool:
    """Whether Triton put this instance on a GPU that torch can use. That GPU then becomes torch's."""
    if arguments["model_instance_kind"] != "GPU":
        return False
    import torch

    if available := torch.cuda.is_available():
        torch.cuda.set_device(int(arguments["model_instance_device_id"]))
    return available
