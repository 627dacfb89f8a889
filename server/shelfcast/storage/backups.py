"""Backups, by PostgreSQL's own programs."""

import os
import subprocess
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from shelfcast.errors import InputError, UnavailableError
from shelfcast.storage.database import Database
from shelfcast.storage.schema import SCHEMA

_DUMP_MARK = b"PGDMP"


def back_up(conninfo: str, programs: Path, file: Path) -> None:
    """One moment's state, whatever is being written. An older backup stays until the new one is whole."""
    if file.exists() and not _may_be_replaced(file):
        raise InputError(f"{file} exists and is not an earlier backup: give another name")
    if not _has_our_tables(conninfo):
        raise InputError("that database holds nothing of shelfcast's, so there is nothing to back up")
    with TemporaryDirectory(prefix=".backup-", dir=file.parent) as folder:
        unfinished = Path(folder, "backup")
        unfinished.touch(mode=0o600)
        tables = [f"--schema={SCHEMA}", f"--exclude-table-data={SCHEMA}.kept_frames"]  # those must expire
        _run(programs / "pg_dump", conninfo, "--format=custom", *tables, f"--file={unfinished}")
        unfinished.replace(file)


def restore(conninfo: str, programs: Path, file: Path) -> None:
    """All or nothing, and never over stored data."""
    if _has_our_tables(conninfo):
        raise InputError("there is stored data already: restore into a new --home or an empty database")
    options = ["--single-transaction", "--no-owner", "--no-privileges"]
    _run(programs / "pg_restore", conninfo, *options, str(file.resolve()))


def _may_be_replaced(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as content:
        return content.read(len(_DUMP_MARK)) in (_DUMP_MARK, b"")


def _has_our_tables(conninfo: str) -> bool:
    with closing(Database(conninfo)) as database, database.reading() as connection:
        return sa.inspect(connection).has_schema(SCHEMA)


def _run(program: Path, conninfo: str, *arguments: str) -> None:
    parts = conninfo_to_dict(conninfo)
    # Anyone on the machine can read a command line.
    secret = {"PGPASSWORD": str(parts.pop("password"))} if "password" in parts else {}
    command = [str(program), "--no-password", f"--dbname={make_conninfo('', **parts)}", *arguments]
    result = subprocess.run(command, env=os.environ | secret, capture_output=True, text=True)
    if result.returncode:
        raise UnavailableError(result.stderr.strip())
