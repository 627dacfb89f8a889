"""Hosts the weather reader, whose file lies beside this one, and the cameras' adaptations of it."""

import torch

from shelfcast.inference.backend.hosting import Host, vision_threads
from shelfcast.vision.climate.reader import WeatherReader


def load(folder, cuda):
    def read(files):
        reader = WeatherReader.from_files(files, cuda=cuda)
        return lambda pixels: reader.chances(pixels[None])[0]

    torch.set_num_threads(vision_threads())
    return Host(read, folder)
