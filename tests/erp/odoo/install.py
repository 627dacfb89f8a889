"""Puts Odoo 19 and a dump of a fresh database under build/odoo, and leaves the system untouched.

Run it with `python -m tests.erp.odoo.install`. A step that is done is not done again.
"""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from shelfcast.embedded.home import claim_home
from shelfcast.embedded.postgres import embedded_postgres
from tests.environments import pins, python_environment

PROJECT = Path(__file__).parents[3]
BUILD = PROJECT / "build" / "odoo"
SOURCE = BUILD / "root/usr/lib/python3/dist-packages"
PYTHON_VERSION = "3.13"  # the newest that Odoo 19.0 runs on
TEMPLATE = "fresh"
DUMP = BUILD / f"{TEMPLATE}.sql"
# Odoo's web client links to these. They come from the machine's own release: unstable's icons are too new.
LINKED = ("fonts-font-awesome", "libjs-jquery")
MODULES = ("stock", "purchase_stock", "sale_management", "sale_stock", "point_of_sale")


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, **options)


def odoo_command(database, data, *options):
    """Odoo's command line for the database at the connection string `database`."""
    where = conninfo_to_dict(database)
    return [
        *(str(BUILD / "python/bin/python"), "-m", "odoo", *options),
        *(f"--data-dir={data}", f"--db_port={where.get('port', 5432)}"),
        *(f"--db_host={where['host']}", f"--db_user={where['user']}", f"--database={where['dbname']}"),
        *("--max-cron-threads=0", "--http-interface=127.0.0.1", "--log-level=warn", "--config=/dev/null"),
    ]


def odoo_environment():
    return os.environ | {"PYTHONPATH": str(SOURCE)}


def unpack():
    """From Debian unstable, on the mirror that this machine uses."""
    targets = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    mirrors = run(*targets, capture_output=True, text=True).stdout.split()
    if not mirrors:
        sys.exit("Odoo comes from Debian's archive, which apt does not know here. Run `apt-get update`.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o777)  # apt downloads as a user of its own
        (folder / "lists/partial").mkdir(parents=True)
        keyring = "/usr/share/keyrings/debian-archive-keyring.gpg"
        (folder / "sources.list").write_text(f"deb [signed-by={keyring}] {mirrors[0]} unstable main\n")
        places = {"Etc::SourceList": folder / "sources.list", "Etc::SourceParts": folder / "none"}
        places |= {"State::Lists": folder / "lists", "Cache::pkgcache": "", "Cache::srcpkgcache": ""}
        apt = ["apt-get", "--quiet", *(f"--option=Dir::{key}={path}" for key, path in places.items())]
        (folder / "none").mkdir()
        (debs := folder / "debs").mkdir()
        debs.chmod(0o777)
        run(*apt, "update")
        run(*apt, "download", "odoo-19", cwd=debs)
        run("apt-get", "--quiet", "download", *LINKED, cwd=debs)
        for package in debs.iterdir():
            run("dpkg-deb", "--extract", package, BUILD / "root")


def fresh_database(modules):
    with (
        tempfile.TemporaryDirectory() as name,
        claim_home(Path(name)) as home,
        embedded_postgres(home) as server,
    ):
        with psycopg.connect(server.address, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {TEMPLATE}")
        fresh = make_conninfo(server.address, dbname=TEMPLATE)
        options = ["--init", ",".join(modules), "--skip-auto-install", "--stop-after-init", "--no-http"]
        run(*odoo_command(fresh, BUILD / "data", *options), env=odoo_environment())
        run("pg_dump", "--no-owner", "--file", DUMP, fresh)


def once(step, *inputs):
    stamp = BUILD / f"{step.__name__}.done"
    wanted = hashlib.sha256(repr(inputs).encode()).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Odoo: {step.__name__.replace('_', ' ')}", file=sys.stderr)
        step(*inputs)
        stamp.write_text(wanted)


def install():
    BUILD.mkdir(parents=True, exist_ok=True)
    folders = (Path(__file__).parent, PROJECT / "erp_adapter/odoo_addon/shelfcast")
    requirements = pins(*(folder / "requirements.txt" for folder in folders))
    once(unpack)
    python_environment(BUILD / "python", requirements, PYTHON_VERSION)
    once(fresh_database, MODULES)


if __name__ == "__main__":
    install()
