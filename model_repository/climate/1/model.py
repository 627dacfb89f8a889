"""Hosts the weather reader, whose file lies beside this one, and the cameras' adaptations of it."""

from pathlib import Path

import torch
import triton_python_backend_utils as backend

from shelfcast.inference.devices import choose_device, vision_threads
from shelfcast.inference.hosting import Host
from shelfcast.vision.climate.reader import WeatherReader


class TritonPythonModel:
    def initialize(self, arguments):
        cuda, threads = choose_device(arguments), vision_threads()
        torch.set_num_threads(threads)

        def load(files):
            reader = WeatherReader.from_files(files, cuda=cuda)
            return lambda pixels: reader.chances(pixels[None])[0]

        self.host = Host(load, Path(__file__).parent)

    def execute(self, requests):
        return self.host.execute(requests, backend)
