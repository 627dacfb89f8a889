"""Timings, and the one table that holds them."""

import sys
import time
from dataclasses import dataclass, field

import numpy as np

INTERFACES = CLI, GRPC, CLIENT = "CLI", "gRPC", "Python client"
TURN_SECONDS, ROUNDS = 0.05, 10
ENOUGH_FOR_P99 = 200


@dataclass
class Timing:
    seconds: list[float] = field(default_factory=list)
    peak_bytes: int = 0

    @classmethod
    def of(cls, *costs):
        return cls([cost.seconds for cost in costs], max(cost.peak_bytes for cost in costs))

    @property
    def median(self):
        return float(np.median(self.seconds))

    @property
    def p99(self):
        return float(np.percentile(self.seconds, 99))

    def add(self, call):
        started = time.perf_counter()
        call()
        self.seconds.append(time.perf_counter() - started)
        return self

    def __str__(self):
        tail = f", p99 {_duration(self.p99)}" if len(self.seconds) >= ENOUGH_FOR_P99 else ""
        memory = f", {self.peak_bytes / 2**30:.1f} GiB" if self.peak_bytes >= 2**30 / 10 else ""
        return _duration(self.median) + tail + memory


def _duration(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.{2 if seconds < 10 else 1}f} s"


def in_turns(calls, rounds=ROUNDS):
    """They take short turns, so that all meet the same load on the machine. The first call only warms up."""
    timings = {name: Timing() for name in calls}
    for call in calls.values():
        call()
    for _ in range(rounds):
        for name, call in calls.items():
            end = time.perf_counter() + TURN_SECONDS
            while timings[name].add(call) and time.perf_counter() < end:
                pass
            time.sleep(TURN_SECONDS)  # LightGBM's threads spin on after its turn, and would slow the next
    return timings


def at_most(figure, limit, what):
    """As in "1.4 times the echo (at most 3: met)"."""
    return f"{figure:.3g} {what} (at most {limit:.3g}: {'met' if figure <= limit else '**missed**'})"


def at_least(figure, limit, what):
    return f"{figure:.3g} {what} (at least {limit:.3g}: {'met' if figure >= limit else '**missed**'})"


class Table:
    def __init__(self):
        self._rows = {}

    def add(self, work, size, timings, peers=None, targets=()):
        """`timings` is by interface, and `peers` by name. The row also goes to standard error at once."""
        beside = "; ".join(f"{name}: {timing}" for name, timing in (peers or {}).items())
        cells = [work, size, *(timings.get(name, "") for name in INTERFACES), beside, "; ".join(targets)]
        self._rows.setdefault(work, []).append(line := _line(cells))
        print(line, file=sys.stderr, flush=True)

    def __str__(self):
        head = [_line(["Work", "Size", *INTERFACES, "Beside", "Targets"]), "|---|--:|--:|--:|--:|---|---|"]
        return "\n".join([*head, *(line for lines in self._rows.values() for line in lines)])


def _line(cells):
    return f"| {' | '.join(map(str, cells))} |"
