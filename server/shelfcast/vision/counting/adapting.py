"""Adapting the shipped counter to one camera: first its calibration, then the weights."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from shelfcast.device import best_device
from shelfcast.errors import InputError
from shelfcast.vision.counting.calibration import Calibration
from shelfcast.vision.counting.counter import GAIN, Counter
from shelfcast.vision.counting.crops import Crops
from shelfcast.vision.counting.export import counter_from, network_from
from shelfcast.vision.counting.fitting import Budget, checkpoints
from shelfcast.vision.counting.labels import Labelled, read_labelled
from shelfcast.vision.counting.search import heads_in_region, mistakes, search
from shelfcast.vision.images import GREY

log = logging.getLogger(__name__)
FEWEST_FRAMES, SEARCH_FRAMES, GAIN_FRAMES = 4, 8, 72
HELD_OUT, MOST_HELD_OUT = 8, 40  # one frame in so many judges the result
STEPS, PACE, CHECKS = 400, 0.5, 2


def adapt(
    folder: Path, start: Calibration, steps: int | None, seed: int, progress: Callable[[int, int], None]
) -> Counter:
    """With no steps, only the calibration changes."""
    frames = read_labelled(folder)
    if len(frames) < FEWEST_FRAMES:
        raise InputError(f"{folder} has {len(frames)} usable images, and adapting needs {FEWEST_FRAMES}")
    if not any(len(frame.heads) for frame in frames):
        raise InputError(f"{folder / 'heads.csv'} marks nobody: the counter would learn to see nobody")
    if empty := sum(not len(frame.heads) for frame in frames):
        log.info("%d of %d images have no row in heads.csv, and are taken to be empty.", empty, len(frames))
    every = max(HELD_OUT, -(-len(frames) // MOST_HELD_OUT))
    held_out, taught = frames[::every], [frame for number, frame in enumerate(frames) if number % every]

    shipped = Counter.load()
    calibration = search(shipped.maps, start, taught[:: -(-len(taught) // SEARCH_FRAMES)], seed)
    stages = {"shipped": replace(shipped, calibration=start)}
    stages["calibrated"] = replace(shipped, calibration=calibration)
    if steps != 0:
        # Zooming out hides clutter and suits near people. Training deals with both, and needs the pixels.
        calibration = replace(calibration, zoom=max(calibration.zoom, 1.0))
        views = as_viewed(calibration, taught)
        network, budget = network_from(shipped.weights).to(best_device()), Budget(steps or STEPS, pace=PACE)
        crops, judges = Crops(views, [], seed), as_viewed(calibration, held_out)
        points = checkpoints(network, crops, judges, budget, progress, CHECKS)
        best = min(points, key=lambda point: point.local_error)
        tuned = counter_from(best.network, [view.pixels for view in views], calibration)
        stages["fine-tuned"] = unbiased(tuned, taught[:: -(-len(taught) // GAIN_FRAMES)])
    return _best_of(stages, held_out)


def unbiased(counter: Counter, frames: Sequence[Labelled]) -> Counter:
    """Absolute errors teach the median, which is low. This scales the counts to the frames' total."""
    views = [counter.calibration.view(frame.pixels) for frame in frames]
    marked = sum(len(heads_in_region(view, frame)) for view, frame in zip(views, frames, strict=True))
    found = sum(view.count(counter.maps(view.pixels)) for view in views)
    gain = np.clip((marked + 10) / (found + 10), 0.8, 1.25)  # a handful of people tells little
    return replace(counter, weights=counter.weights | {GAIN: np.array([gain], np.float16)})


def as_viewed(calibration: Calibration, frames: Sequence[Labelled]) -> list[Labelled]:
    """People outside the region need no label, so that part is blanked rather than taught as empty."""
    viewed = []
    for frame in frames:
        view = calibration.view(frame.pixels)
        pixels = np.where(view.inside[..., None] > 0, view.pixels, np.array(GREY, np.uint8))
        viewed.append(Labelled(pixels, heads_in_region(view, frame)))
    return viewed


def _best_of(stages: dict[str, Counter], held_out: Sequence[Labelled]) -> Counter:
    errors = {}
    for stage, counter in stages.items():
        parts = mistakes(counter.maps, counter.calibration, held_out)
        whole, errors[stage] = np.abs(parts.sum((1, 2))).mean(), np.abs(parts).sum((1, 2)).mean()
        log.info("Mean error on %d held-out frames, %s: %.2f people", len(held_out), stage, whole)
    best = min(errors, key=errors.__getitem__)
    log.info("Keeping the %s counter, which places people best.", best)
    log.info("Its calibration: %s", stages[best].calibration.to_json().strip())
    return stages[best]
