"""Teaching the shipped weather model a camera's own view, or a store's own idea of bad weather."""

import logging
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path

import torch

from shelfcast.vision.climate.classes import BAD_FOR_SHOPPING, CLASSES, SKIES, VERDICTS
from shelfcast.vision.climate.examples import read_examples
from shelfcast.vision.climate.fitting import HEAD_STEPS, describe, refitted
from shelfcast.vision.climate.pooled import Pooled, is_grey
from shelfcast.vision.climate.reader import WeatherReader

log = logging.getLogger(__name__)

PULL = 0.007  # over the number of frames, so that a few of them move the model less


def adapt(folder: Path, steps: int | None, seed: int, progress: Callable[[int, int], None]) -> WeatherReader:
    examples, start = read_examples(folder), _with_verdicts(WeatherReader.load())
    described, held = describe(examples, seed, progress), examples.held_out(seed)

    def fitted(rows: torch.Tensor) -> WeatherReader:
        network, grey = deepcopy(start), is_grey(examples.frames)
        for name, own in (("colour", rows & ~grey), ("grey", rows & grey)):
            if frames := int(own.sum()):
                taught = described[:, own], examples.take(own)
                setattr(
                    network, name, refitted(getattr(start, name), *taught, PULL / frames, steps or HEAD_STEPS)
                )
        return WeatherReader(network, examples.classes)

    if held.any():
        judged = examples.take(held)
        before, after = (
            judged.accuracy(WeatherReader(start, examples.classes)),
            judged.accuracy(fitted(~held)),
        )
        log.info(
            "Right on %d held-out frames: %.0f%% before, %.0f%% after", len(judged), 100 * before, 100 * after
        )
    return fitted(torch.ones_like(held))


@torch.no_grad()
def _with_verdicts(shipped: WeatherReader) -> Pooled:
    """Until a store says otherwise, bad is rain, and good is the other skies."""
    network = Pooled()
    network.load_state_dict(shipped.network.state_dict())
    for verdict in VERDICTS:
        alike = [
            CLASSES.index(sky) for sky in SKIES if (sky in BAD_FOR_SHOPPING) == (verdict in BAD_FOR_SHOPPING)
        ]
        for parameter in network.parameters():
            parameter[CLASSES.index(verdict)] = parameter[alike].mean(0)
    return network
