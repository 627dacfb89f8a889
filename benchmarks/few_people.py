"""The counter on nobody and on a few near people: 320 x 240 windows of labelled crowds, as whole frames.

python -m benchmarks.few_people FOLDER
"""

import sys
from pathlib import Path

import numpy as np

from shelfcast.vision.counting.counter import Counter
from shelfcast.vision.counting.labels import read_labelled

WINDOW = np.array([320, 240])
EDGE = 15  # a head this near a window's edge is neither in nor out, so that window is passed over
GROUPS = {"nobody": (0, 0), "1 to 5 people": (1, 5)}


def main() -> None:
    counter, frames, rng = Counter.load(), read_labelled(Path(sys.argv[1]))[::2], np.random.default_rng(0)
    print("| In the window | Windows | Mean error | Mean excess |\n|---|--:|--:|--:|")
    for name, (fewest, most) in GROUPS.items():
        errors = []
        for frame in frames:
            corners = rng.integers(0, frame.size - WINDOW, (200, 2))
            beyond = (np.abs(frame.heads - (corners + WINDOW / 2)[:, None]) - WINDOW / 2).max(2)
            people = (beyond < 0).sum(1)
            fit = np.flatnonzero((fewest <= people) & (people <= most) & (np.abs(beyond) > EDGE).all(1))
            for (x, y), truth in zip(corners[fit[:1]], people[fit[:1]], strict=True):
                errors.append(counter.count(frame.pixels[y : y + WINDOW[1], x : x + WINDOW[0]]) - truth)
        print(f"| {name} | {len(errors)} | {np.abs(errors).mean():.2f} | {np.mean(errors):.2f} |")


if __name__ == "__main__":
    main()
