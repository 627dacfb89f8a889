"""Training a weather model on a folder of labelled photos, with a fifth of them held out to choose by.

Run: python -m shelfcast.vision.climate.training FOLDER [--network NAME --out DIR] [--seed N]
With no options it remakes the shipped weights.
"""

import argparse
from pathlib import Path

import torch
from torch import nn
from torch.nn import functional

from shelfcast.vision.climate.classes import CLASSES, SHIPPED
from shelfcast.vision.climate.examples import Examples, read_examples
from shelfcast.vision.climate.fitting import describe, fit_dense, refitted
from shelfcast.vision.climate.pooled import BACKBONE_FILE, FEATURES, Pooled, download_backbone
from shelfcast.vision.climate.reader import NETWORKS, WeatherReader, mask_of

PULLS = (1e-4, 3e-5, 1e-5, 3e-6)
EPOCHS = 30
SPLIT = 0  # the same for every network and seed


def train_layer(examples: Examples, seed: int) -> tuple[nn.Linear, float]:
    """One of Pooled's layers, refitted on all the examples, and the held-out accuracy of its setting."""
    blank, held = nn.Linear(FEATURES, len(CLASSES)), examples.held_out(SPLIT)
    for parameter in blank.parameters():
        nn.init.zeros_(parameter)
    described, labels, trials = describe(examples, seed, lambda *_: None), examples.labels[held], []
    for pull in PULLS:
        layer = refitted(blank, described[:, ~held], examples.take(~held), pull)
        scores = layer(described[0, held]).masked_fill(~mask_of(examples.classes), -torch.inf)
        accuracy = (scores.argmax(1) == labels).float().mean().item()
        trials.append((functional.cross_entropy(scores, labels).item(), pull, accuracy))
    _, pull, accuracy = min(trials)
    return refitted(blank, described, examples, pull), accuracy


def train_pooled(examples: Examples, seed: int) -> tuple[WeatherReader, float]:
    if not BACKBONE_FILE.exists():
        download_backbone()
    network = Pooled()
    network.colour, accuracy = train_layer(examples, seed)
    network.grey, _ = train_layer(examples.in_grey(), seed)
    return WeatherReader(network, examples.classes), accuracy


def train(examples: Examples, network: str, seed: int, epochs: int = EPOCHS) -> tuple[WeatherReader, float]:
    if network == "pooled":
        return train_pooled(examples, seed)
    torch.manual_seed(seed)
    held = examples.held_out(SPLIT)
    reader = fit_dense(NETWORKS[network](), examples.take(~held), examples.take(held), epochs, seed)
    return reader, examples.take(held).accuracy(reader)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--network", choices=NETWORKS, default="pooled")
    parser.add_argument("--out", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.network != "pooled" and not args.out:
        parser.error("--network needs --out")
    reader, accuracy = train(read_examples(args.folder), args.network, args.seed)
    reader.save(args.out or SHIPPED)
    print(f"Held-out accuracy: {accuracy:.1%}")


if __name__ == "__main__":
    main()
