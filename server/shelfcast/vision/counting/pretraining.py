"""Trains the counting weights that ship. docs/vision-models.md has the command."""

import logging
from pathlib import Path

import torch
import typer

from shelfcast.device import best_device
from shelfcast.vision.counting.adapting import as_viewed
from shelfcast.vision.counting.calibration import Calibration
from shelfcast.vision.counting.counter import Counter
from shelfcast.vision.counting.crops import Crops
from shelfcast.vision.counting.export import counter_from, network_from
from shelfcast.vision.counting.fitting import Budget, checkpoints
from shelfcast.vision.counting.labels import read_labelled
from shelfcast.vision.counting.network import CountingNetwork
from shelfcast.vision.images import images_in, read_image

log = logging.getLogger(__name__)
HELD_OUT = 12  # one frame in so many chooses the checkpoint


def pretrain(
    crowds: Path,
    scenery: list[Path],
    out: Path = Path("counting"),
    start: Path | None = None,
    minutes: float = 60,
    steps: int = 10**9,
    criss_cross: bool = True,
    checks: int = 12,
    seed: int = 0,
) -> None:
    """Train on CROWDS, a folder with heads.csv, and on folders of SCENERY without people.

    The best checkpoint so far is always in --out, and --start goes on from one.
    """
    frames = as_viewed(Calibration(), read_labelled(crowds))
    taught = [frame for number, frame in enumerate(frames) if number % HELD_OUT]
    crops = Crops(taught, [read_image(path) for folder in scenery for path in images_in(folder)], seed)
    torch.manual_seed(seed)
    if start:
        network = network_from(Counter.load(start).weights)
    else:
        network = CountingNetwork(criss_cross)
        network.backbone.load_pretrained()
    least, budget = float("inf"), Budget(steps, minutes)
    for point in checkpoints(network.to(best_device()), crops, frames[::HELD_OUT], budget, checks=checks):
        log.info("Step %d: error %.2f, local error %.2f", point.steps, point.error, point.local_error)
        if point.local_error < least:
            least = point.local_error
            counter_from(point.network, [frame.pixels for frame in taught], Calibration()).save(out)


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    typer.run(pretrain)
