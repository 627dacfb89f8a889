"""One pass of the model for the requests that the dynamic batcher has gathered."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from shelfcast.arrays import Tensors
from shelfcast.cores import on_all_cores

_PART_CELLS = 3072


def run_together(run: Callable[[Tensors], Tensors], requests: Sequence[Tensors]) -> list[Tensors]:
    """Each request's outputs. Only requests with the same horizon can share a pass."""
    alike = defaultdict(list)
    for position, tensors in enumerate(requests):
        alike[frozenset((name, tensor.shape[1:]) for name, tensor in tensors.items())].append(position)
    answers: list[Tensors] = [{} for _ in requests]
    for positions in alike.values():
        batch = [requests[position] for position in positions]
        ends = np.cumsum([len(next(iter(tensors.values()))) for tensors in batch])
        outputs = run({name: np.concatenate([tensors[name] for tensors in batch]) for name in batch[0]})
        for name, output in outputs.items():
            for position, part in zip(positions, np.split(output, ends[:-1]), strict=True):
                answers[position][name] = part
    return answers


def run_in_parts(run: Callable[[Tensors], Tensors], tensors: Tensors) -> Tensors:
    """A large batch on all cores, in parts that fit a core's cache."""
    series, horizon = tensors["open"].shape
    size = max(_PART_CELLS // horizon, 1)
    parts = [
        {name: each[first : first + size] for name, each in tensors.items()}
        for first in range(0, series, size)
    ]
    outputs = on_all_cores(run, parts)
    return {name: np.concatenate([part[name] for part in outputs]) for name in outputs[0]}
