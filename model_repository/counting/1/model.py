"""Hosts the people counter, whose files lie beside this one, and the cameras' adaptations of it."""

from shelfcast.inference.backend.hosting import Host, vision_threads
from shelfcast.vision.counting.counter import Counter


def load(folder, cuda):
    return Host(lambda files: Counter.from_files(files, cuda, vision_threads()).maps, folder)
