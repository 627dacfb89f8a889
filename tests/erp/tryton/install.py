"""Installs Tryton into build/tryton, with a dump of a database whose modules are activated.

Run it with `python -m tests.erp.tryton.install`. It does nothing if that has been done.
"""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
from psycopg.conninfo import conninfo_to_dict

from shelfcast.embedded.home import claim_home
from shelfcast.embedded.postgres import embedded_postgres
from tests.environments import python_environment

FOLDER = Path(__file__).parents[3] / "build" / "tryton"
# The dump is inside the environment, so that it goes when a new version of Tryton replaces that.
PYTHON, DUMP = FOLDER / "bin" / "python", FOLDER / "activated.dump"
PACKAGES = [
    "trytond[PostgreSQL]==8.2.5",
    "trytond_purchase==8.2.0",
    "trytond_purchase_product_quantity==8.2.0",
    "trytond_stock==8.2.3",
    "trytond_stock_supply==8.2.0",
]
MODULES = ["purchase_product_quantity", "stock_supply"]


def environment(postgres):
    """Points Tryton and PostgreSQL's programs at a cluster."""
    parts = conninfo_to_dict(postgres)
    places = {"PGHOST": parts["host"], "PGPORT": parts["port"], "PGUSER": parts["user"]}
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return inherited | places | {"TRYTOND_DATABASE__URI": "postgresql:///"}


def install():
    python_environment(FOLDER, PACKAGES)
    if DUMP.exists():
        return
    with TemporaryDirectory() as folder, claim_home(Path(folder)) as home, embedded_postgres(home) as server:
        with psycopg.connect(server.address, autocommit=True) as connection:
            connection.execute("CREATE DATABASE tryton")
        password = Path(folder) / "password"
        password.write_text("only for tests")
        env = environment(server.address) | {"TRYTONPASSFILE": str(password)}
        activate = ["-d", "tryton", "--email", "admin@example.com", "--activate-dependencies", "-u", *MODULES]
        subprocess.run([PYTHON, PYTHON.with_name("trytond-admin"), *activate], check=True, env=env)
        unfinished = DUMP.with_suffix(".new")
        subprocess.run(["pg_dump", "--format=custom", "--file", unfinished, "tryton"], check=True, env=env)
        unfinished.rename(DUMP)


if __name__ == "__main__":
    install()
