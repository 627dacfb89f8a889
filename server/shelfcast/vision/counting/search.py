"""Finding a camera's rotation, translation and zoom by random search on a few labelled frames."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from shelfcast.arrays import Floats
from shelfcast.vision.counting.calibration import Calibration, View
from shelfcast.vision.counting.grid import Mapper, by_part, cell_centres
from shelfcast.vision.counting.labels import Labelled

TRIALS = 24
ZOOMS = (0.35, 1.4)
LEAST_GAIN = 0.05  # a calibration costs time on every frame, so it must be worth something


def heads_in_region(view: View, frame: Labelled) -> Floats:
    """x and y in the view's pixels, (people, 2)."""
    heads = view.place(frame.heads / frame.size)
    x, y = np.clip(heads.astype(int), 0, np.array(view.inside.shape[::-1]) - 1).T
    return heads[view.inside[y, x] > 0]


def mistakes(maps: Mapper, calibration: Calibration, frames: Sequence[Labelled]) -> Floats:
    """People counted too many or too few in each part of each frame, (frames, 4, 4)."""
    parts = []
    for frame in frames:
        view = calibration.view(frame.pixels)
        density, whole = view.density(maps(view.pixels)), np.ones(2)
        found = by_part(view.shares(cell_centres(*density.shape)), whole, density.ravel())
        parts.append(found - by_part(view.shares(heads_in_region(view, frame)), whole))
    return np.array(parts)


def search(maps: Mapper, start: Calibration, frames: Sequence[Labelled], seed: int) -> Calibration:
    """Errors are summed over the parts of a frame, so that one mistake cannot pay for another."""

    def errors(calibration: Calibration) -> Floats:
        return np.abs(mistakes(maps, calibration, frames)).sum((1, 2))

    rng, before = np.random.default_rng(seed), errors(start)
    # Cameras are mounted sideways, upside down and close to people: small steps would not get there.
    leaps = [replace(start, rotation=turn) for turn in (90, -90, 180)] + [replace(start, zoom=0.5)]
    best, least = start, before
    for trial in range(TRIALS):
        candidate = leaps[trial] if trial < len(leaps) else _near(best, 1.2 - trial / TRIALS, rng)
        if (after := errors(candidate)).mean() < least.mean():
            best, least = candidate, after
    gains = before - least
    by_chance = 2 * gains.std() / np.sqrt(max(len(gains) - 1, 1))
    return best if gains.mean() > max(by_chance, LEAST_GAIN * before.mean(), 0.05) else start


def _near(best: Calibration, reach: float, rng: np.random.Generator) -> Calibration:
    match rng.choice(["rotation", "shift", "zoom"], p=[0.45, 0.15, 0.4]):
        case "rotation":
            return replace(
                best, rotation=round((best.rotation + rng.normal(0, 20 * reach) + 180) % 360 - 180)
            )
        case "shift":
            x, y = np.clip(rng.normal(best.shift, 0.03 * reach), -0.1, 0.1).round(3)
            return replace(best, shift=(x, y))
        case _:
            return replace(
                best, zoom=np.clip(best.zoom * np.exp(rng.normal(0, 0.3 * reach)), *ZOOMS).round(2)
            )
