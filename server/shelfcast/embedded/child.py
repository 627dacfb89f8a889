"""A server that lives as long as the service, and that a later start can recognise after a crash."""

import json
import logging
import os
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import psutil

from shelfcast.errors import UnavailableError

log = logging.getLogger(__name__)

START_SECONDS = 120
STOP_SECONDS = 20
MOST_LOG_BYTES = 10 << 20
_WITH_PARENT = ["setpriv", "--pdeathsig", "INT"]  # the kernel stops it if the service is killed


@dataclass
class Child:
    name: str
    home: Path
    address: str
    command: Sequence[str]
    is_ready: Callable[[], bool]
    environment: Mapping[str, str] | None = None
    process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        self.trim_log()
        with self._log.open("ab") as sink:
            # In a session of its own, Ctrl-C does not reach it while calls still need it.
            self.process = subprocess.Popen(
                [*_WITH_PARENT, *self.command],
                cwd=self.home,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=sink,
                start_new_session=True,
            )
        record = {"pid": self.process.pid, "started": psutil.Process(self.process.pid).create_time()}
        self._record.write_text(json.dumps(record))
        deadline = time.monotonic() + START_SECONDS
        while not self.is_ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                last_words = "\n".join(self._log.read_text(errors="replace").splitlines()[-5:])
                raise UnavailableError(f"{self.name} did not start. The end of {self._log}:\n{last_words}")
            time.sleep(0.05)

    def revive(self) -> None:
        """Start it again if it has died."""
        if self.process and self.process.poll() is not None:
            log.warning("%s ended with status %d; starting it again", self.name, self.process.returncode)
            self.start()

    def trim_log(self) -> None:
        """Keep one older part. The server appends to the file that it has open, so that is emptied."""
        if self._log.exists() and self._log.stat().st_size > MOST_LOG_BYTES:
            try:
                shutil.copy(self._log, self._log.with_suffix(".log.1"))
            finally:  # on a full disk too
                os.truncate(self._log, 0)

    def stop(self) -> None:
        if self.process and self.process.poll() is None:
            _end(psutil.Process(self.process.pid))
            self.process.wait()
        self._record.unlink(missing_ok=True)

    @property
    def _log(self) -> Path:
        return self.home / f"{self.name}.log"

    @property
    def _record(self) -> Path:
        return self.home / f"{self.name}.child"


def end_leftovers(home: Path) -> None:
    """End the children of a service that was killed. Process ids are reused, so check each one first."""
    for path in home.glob("*.child"):
        with suppress(psutil.Error, json.JSONDecodeError):
            record = json.loads(path.read_text())
            process = psutil.Process(record["pid"])
            same_start = abs(process.create_time() - record["started"]) < 60  # the clock may have been set
            if same_start and Path(process.cwd()).is_relative_to(home):
                log.warning("Stopping %s (process %d), left by an earlier service", path.stem, process.pid)
                _end(process)
        path.unlink()


def _end(process: psutil.Process) -> None:
    """SIGINT is a quick and clean stop for both servers. Whatever outlasts it is killed."""
    with suppress(psutil.NoSuchProcess):
        family = [process, *process.children(recursive=True)]
        process.send_signal(signal.SIGINT)
        deadline = time.monotonic() + STOP_SECONDS
        while any(map(_is_alive, family)) and time.monotonic() < deadline:
            time.sleep(0.05)
        for member in filter(_is_alive, family):
            with suppress(psutil.NoSuchProcess):
                member.kill()


def _is_alive(process: psutil.Process) -> bool:
    try:
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return False
