"""Triton as the service sees it: one server, or several replicas that stand in for each other."""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from shelfcast.arrays import Tensors
from shelfcast.errors import InputError, UnavailableError
from shelfcast.inference.replica import CorruptingError, Replica
from shelfcast.inference.repository import Bundle

log = logging.getLogger(__name__)


class Triton:
    """`addresses` has commas between the replicas. A call fails only when it fails on all of them."""

    def __init__(self, addresses: str) -> None:
        named = [address.strip() for address in addresses.split(",")]
        if not all(named):
            raise InputError("--triton has an empty address: give HOST:PORT, with commas between replicas")
        self.replicas = [Replica(address) for address in dict.fromkeys(named)]
        self._lost: set[Replica] = set()  # those that did not answer their last ping
        self._busy, self._turns = Counter[Replica](), Counter[Replica]()
        self._complaints: dict[Replica, str] = {}
        self._lock = threading.Lock()

    def check(self) -> None:
        """Refuse to start if no replica is there, or if any changes a known tensor."""
        self.ping()
        self._on_each(Replica.check, fatal=CorruptingError)

    def ping(self) -> None:
        """Find out which replicas answer. The calls that wait for a silent one go on to another."""
        errors = []
        for replica in self.replicas:
            try:
                replica.ping()
            except UnavailableError as error:
                errors.append(error)
                if replica not in self._lost:
                    self._lost.add(replica)
                    self._complain(replica, error)
                if len(self._lost) < len(self.replicas):
                    replica.give_up()
            else:
                if replica in self._lost and replica in self._complaints:
                    del self._complaints[replica]
                    log.warning("Triton at %s answers again", replica.address)
                self._lost.discard(replica)
        if len(errors) == len(self.replicas):
            raise _as_one(errors)

    def statistics(self) -> list[Any]:
        """Triton's ModelStatistics, for each model of each replica."""
        return [model for answer in self._on_each(Replica.statistics) for model in answer.model_stats]

    def publish(self, model: Bundle) -> None:
        """Load the model wherever it is not yet."""
        self._on_each(lambda replica: replica.publish(model))

    def run(self, model: Bundle, tensors: Tensors) -> Tensors:
        """On the replica with the least to do, and among equals in turn."""
        errors, untried = [], list(self.replicas)
        while untried:
            with self._lock:
                replica = min(untried, key=lambda it: (it in self._lost, self._busy[it], self._turns[it]))
                self._turns[replica] = max(self._turns.values(), default=0) + 1
            untried.remove(replica)
            try:
                with self._occupying(replica):
                    return replica.run(model, tensors)
            except UnavailableError as error:
                errors.append(error)
                self._complain(replica, error)
        raise _as_one(errors)

    def retire(self, model: Bundle) -> None:
        for replica in self._answering():
            replica.retire(model)

    def close(self) -> None:
        for replica in self.replicas:
            replica.close()

    def _answering(self) -> list[Replica]:
        """If all are lost, one may be back before the next ping."""
        return [replica for replica in self.replicas if replica not in self._lost] or self.replicas

    def _on_each[Result](
        self, work: Callable[[Replica], Result], fatal: type[Exception] | tuple[()] = ()
    ) -> list[Result]:
        results, errors = [], []
        for replica in self._answering():
            try:
                with self._occupying(replica):
                    results.append(work(replica))
            except UnavailableError as error:
                if isinstance(error, fatal):
                    raise
                errors.append(error)
                self._complain(replica, error)
        if not results:
            raise _as_one(errors)
        return results

    @contextmanager
    def _occupying(self, replica: Replica) -> Iterator[None]:
        with self._lock:
            self._busy[replica] += 1
        try:
            yield
        finally:
            with self._lock:
                self._busy[replica] -= 1

    def _complain(self, replica: Replica, error: UnavailableError) -> None:
        """The other replicas hide its failure from the caller, so the log must tell of it, once."""
        if len(self.replicas) > 1 and self._complaints.get(replica) != str(error):
            self._complaints[replica] = str(error)
            log.warning("%s", error)


def _as_one(errors: Sequence[UnavailableError]) -> UnavailableError:
    return UnavailableError("; ".join(map(str, errors)))
