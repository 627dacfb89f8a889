"""Steady pushes and predictions in which every answer is checked."""

import itertools
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from shelfcast_client import Client, Rows, ShelfcastError
from tests.serving import MILK, one
from tests.shops import day

PLENTY, STEP = 10_000, 100


class Load:
    """Push number n sets the stock to PLENTY + n STEP and adds one event, so an answer tells which it saw."""

    def __init__(self, client):
        self.client, self.failures, self.stop = client, Counter(), threading.Event()
        self.acknowledged, self.sent, self.answers = [], 0, 0
        self._push(0)

    def _push(self, number):
        stock = Rows(
            "stock", [{"store": "north", "sku": "milk", "on_hand": PLENTY + number * STEP}], skus=["milk"]
        )
        self.sent = number
        self.client.push(stock, Rows("events", [{"date": day(100 + number), "event": "fair"}]))
        self.acknowledged.append(number)

    def pushes(self):
        numbers = itertools.count(1)
        self._repeat(lambda: self._push(next(numbers)), 0.05)

    def predictions(self):
        def check():
            at_least = self.acknowledged[-1]
            seen = push_seen(self.client)
            assert at_least <= seen <= self.sent
            self.answers += 1

        self._repeat(check, 0.01)

    def _repeat(self, work, pause):
        while not self.stop.wait(pause):
            try:
                work()
            except ShelfcastError as error:
                self.failures[error.code.name] += 1

    def has_moved_on(self):
        """A test for `eventually`: more pushes and answers than now."""
        pushes, answers = len(self.acknowledged), self.answers
        return lambda: len(self.acknowledged) > pushes + 2 and self.answers > answers + 2


def push_seen(client):
    number, sold = divmod(one(client, MILK, 1).residual_stock[0] - PLENTY, STEP)
    assert STEP - sold == pytest.approx(10, abs=4)
    return int(number) + 1


@contextmanager
def under_load(address):
    with Client(address, retries=0, timeout=120) as client, ThreadPoolExecutor(2) as pool:
        load = Load(client)
        workers = [pool.submit(load.pushes), pool.submit(load.predictions)]
        try:
            yield load
        finally:
            load.stop.set()
            for worker in workers:
                worker.result()
