"""The folder in which one service keeps its database and its children's logs."""

import fcntl
import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from shelfcast.embedded.child import end_leftovers
from shelfcast.errors import InputError


@dataclass(frozen=True)
class Home:
    folder: Path
    run: Path  # private, and short whatever the home's depth: a socket's path has 107 bytes at most


@contextmanager
def claim_home(folder: Path) -> Iterator[Home]:
    """Hold the home against other services, after clearing what a killed one left in it."""
    folder = folder.resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (folder / "lock").open("a")
    except OSError as error:
        raise InputError(f"cannot use {folder} as --home: {error.strerror}") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(
                f"another shelfcast is running on {folder}; stop it or give another --home"
            ) from None
        end_leftovers(folder)
        with _run_folder(folder) as run:
            yield Home(folder, run)


def running_home(folder: Path) -> Home | None:
    """The home, if a service holds it now."""
    folder = folder.resolve()
    try:
        with (folder / "lock").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return Home(folder, (folder / "run.link").readlink())
    except FileNotFoundError:
        pass
    return None


@contextmanager
def _run_folder(home: Path) -> Iterator[Path]:
    link = home / "run.link"
    prefix = f"shelfcast-{hashlib.sha256(bytes(home)).hexdigest()[:8]}-"
    # In a copy of a home, the link leads to the sockets of the original, which may be running.
    if link.is_symlink() and link.readlink().name.startswith(prefix):
        shutil.rmtree(link.readlink(), ignore_errors=True)
    link.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory(prefix=prefix, dir="/tmp") as run:
        link.symlink_to(run)
        # systemd clears old files out of /tmp, but not from a locked folder.
        fcntl.flock(held := os.open(run, os.O_RDONLY), fcntl.LOCK_EX)
        try:
            yield Path(run)
        finally:
            os.close(held)
            link.unlink(missing_ok=True)
