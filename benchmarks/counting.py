"""Frames a second that the counter manages at 800 x 600, against the same network in eager torch.

python -m benchmarks.counting [--threads 2] [--trained DIR]
"""

import argparse
import time
from pathlib import Path

import numpy as np
import torch

from benchmarks.common import blotches
from shelfcast.vision.counting.counter import Counter
from shelfcast.vision.counting.export import in_torch
from shelfcast.vision.images import decode

FRAMES = 30


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--trained", type=Path)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    counter = Counter.load(options.trained, threads=options.threads)
    jpeg = blotches()
    runners = {"shelfcast": counter.maps, "eager torch": in_torch(counter.weights, "cpu")}
    seconds = {name: [] for name in runners}
    for _ in range(FRAMES):  # in turns, so that both meet the same load on the machine
        for name, maps in runners.items():
            wall, cpu = time.perf_counter(), time.process_time()
            view = counter.calibration.view(decode(jpeg))
            view.count(maps(view.pixels))
            seconds[name].append((time.perf_counter() - wall, time.process_time() - cpu))
    print("| From JPEG to count | Frames a second | CPU ms a frame |\n|---|---|---|")
    for name, timings in seconds.items():
        wall, cpu = np.median(timings, 0)
        print(f"| {name} | {1 / wall:.1f} | {1000 * cpu:.0f} |")


if __name__ == "__main__":
    main()
