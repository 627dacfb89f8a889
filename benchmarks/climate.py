"""The weather networks side by side, with and without the non-local block.

Run: python -m benchmarks.climate FOLDER [--network NAME]... [--seeds N]
FOLDER has train/ and test/, each with a folder of photos for each class.
"""

import argparse
import time
from pathlib import Path

from shelfcast.vision.climate.examples import read_examples
from shelfcast.vision.climate.reader import NETWORKS
from shelfcast.vision.climate.training import train


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--network", choices=NETWORKS, action="append")
    parser.add_argument("--seeds", type=int, default=3)
    args = parser.parse_args()
    taught, tested = read_examples(args.folder / "train"), read_examples(args.folder / "test")
    in_grey = tested.in_grey()
    for network in args.network or NETWORKS:
        for seed in range(args.seeds):
            started = time.process_time()
            reader, held_out = train(taught, network, seed)
            seconds = time.process_time() - started
            print(
                f"{network}, seed {seed}: held out {held_out:.1%}, test {tested.accuracy(reader):.1%},",
                f"test in grey {in_grey.accuracy(reader):.1%},",
                f"trained in {seconds:.0f} CPU-seconds",
                flush=True,
            )


if __name__ == "__main__":
    main()
