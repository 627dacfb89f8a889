"""Hosts the people counter, whose files lie beside this one, and the cameras' adaptations of it."""

from pathlib import Path

import triton_python_backend_utils as backend

from shelfcast.inference.devices import choose_device, vision_threads
from shelfcast.inference.hosting import Host
from shelfcast.vision.counting.counter import Counter


class TritonPythonModel:
    def initialize(self, arguments):
        cuda, threads = choose_device(arguments), vision_threads()
        self.host = Host(lambda files: Counter.from_files(files, cuda, threads).maps, Path(__file__).parent)

    def execute(self, requests):
        return self.host.execute(requests, backend)
