"""The system's PostgreSQL, on a cluster in the home and a private Unix socket."""

import os
import shutil
import subprocess
from pathlib import Path

from psycopg import pq
from psycopg.conninfo import make_conninfo

from shelfcast.embedded.child import Child
from shelfcast.embedded.home import Home
from shelfcast.errors import InputError, UnavailableError

USER = "shelfcast"


def embedded_postgres(home: Home) -> Child:
    """The server, not yet started. Its address is a connection string."""
    cluster = home.folder / "postgres"
    if cluster.exists() and not (cluster / "PG_VERSION").is_file():
        raise InputError(f"{cluster} is not a PostgreSQL cluster: give another --home")
    programs = programs_for(home.folder)
    if not cluster.exists():
        _create(cluster, programs)
    address = address_in(home)
    options = ["-D", str(cluster), "-k", str(home.run), "-p", "5432", "-c", "listen_addresses="]
    return Child(
        "postgres",
        home.folder,
        address,
        [*_unprivileged(), str(programs / "postgres"), *options],
        is_ready=lambda: pq.PGconn.ping(address.encode()) == pq.Ping.OK,
    )


def address_in(home: Home) -> str:
    return make_conninfo(host=str(home.run), port=5432, user=USER, dbname="postgres")


def programs_for(home: Path) -> Path:
    """The folder with the server's programs: of the home's own major version, or else the newest."""
    cluster = home / "postgres"
    version = (cluster / "PG_VERSION").read_text().strip() if cluster.exists() else "*"
    debian = sorted(
        Path("/usr/lib/postgresql").glob(f"{version}/bin/initdb"), key=lambda p: float(p.parts[-3])
    )
    if initdb := debian[-1] if debian else shutil.which("initdb"):
        return Path(initdb).resolve().parent
    raise InputError(
        "PostgreSQL's server programs were not found. Install them (`sudo apt-get install postgresql`, "
        "or put `initdb` on PATH), or give --database URL"
    )


def _create(cluster: Path, programs: Path) -> None:
    """Build it under another name, so that an interrupted start leaves no half-made cluster."""
    unfinished = cluster.with_suffix(".new")
    shutil.rmtree(unfinished, ignore_errors=True)
    # Only the socket's folder keeps others out, so the cluster refuses every TCP connection.
    options = ["--auth-local=trust", "--auth-host=reject", "--encoding=UTF8", "--locale=C", "-U", USER]
    command = [*_unprivileged(), str(programs / "initdb"), *options, str(unfinished)]
    result = subprocess.run(command, cwd=cluster.parent, capture_output=True, text=True)
    if result.returncode:
        advice = (
            " Run shelfcast as a user other than root, or give --database URL." if _unprivileged() else ""
        )
        raise UnavailableError(f"cannot create the database in {cluster}: {result.stderr.strip()}{advice}")
    unfinished.rename(cluster)


def _unprivileged() -> list[str]:
    """PostgreSQL refuses root. In a user namespace it sees another id, and the files stay root's."""
    return ["unshare", "--user", "--map-user=1000", "--map-group=1000"] if os.geteuid() == 0 else []
