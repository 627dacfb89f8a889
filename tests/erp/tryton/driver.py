"""A shop in a real Tryton, set up with the very SQL that the docs give."""

import json
import subprocess
from contextlib import contextmanager
from datetime import date
from functools import partial
from pathlib import Path

import psycopg
from psycopg.conninfo import make_conninfo

from shelfcast_erp.interface import Access
from tests.erp.shop import Document, DocumentLine
from tests.erp.tryton.install import DUMP, PYTHON, environment
from tests.guide import ADAPTER, OUTBOX_SQL, add_roles

DATABASE = "tryton"
EXAMPLE = ADAPTER.parent / "examples" / "tryton"


class TrytonShop:
    adapter = "postgres"

    def __init__(self, postgres, staff, access):
        self._postgres, self._staff, self.access = postgres, staff, access
        self.owner = make_conninfo(postgres, dbname=DATABASE)

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return partial(self._call, name)

    def documents(self, store):
        def line(sku, quantity, unit, price, due, reason):
            return DocumentLine(sku, quantity, unit, price, date.fromisoformat(due), reason)

        return [
            Document(*head, [line(*row) for row in rows]) for *head, rows in self._call("documents", store)
        ]

    def script(self):
        """The outbox's job, started as cron would."""
        return subprocess.Popen([PYTHON, EXAMPLE / "drafts.py", DATABASE], env=environment(self._postgres))

    @contextmanager
    def down(self):
        with psycopg.connect(self._postgres, autocommit=True) as connection:
            connection.execute(f"ALTER DATABASE {DATABASE} ALLOW_CONNECTIONS false")
            try:
                yield
            finally:
                connection.execute(f"ALTER DATABASE {DATABASE} ALLOW_CONNECTIONS true")

    def _call(self, name, *arguments, **options):
        print(json.dumps([name, arguments, options], default=str), file=self._staff.stdin, flush=True)
        answer = json.loads(self._staff.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer["result"]


def restore_tryton(postgres):
    """A new Tryton database with the outbox, the views and the roles. Returns how shelfcast reaches it."""
    assert DUMP.exists(), "Tryton is not installed: run `make test-erp`"
    with psycopg.connect(postgres, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {DATABASE}")
    subprocess.run(["pg_restore", "-1", "-d", DATABASE, DUMP], check=True, env=environment(postgres))
    with psycopg.connect(postgres, dbname=DATABASE, autocommit=True) as connection:
        connection.execute(OUTBOX_SQL.read_text())
        connection.execute((EXAMPLE / "views.sql").read_text())
        return Access(*add_roles(connection))


@contextmanager
def tryton_shop(postgres):
    access, command = restore_tryton(postgres), [PYTHON, Path(__file__).with_name("staff.py"), DATABASE]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment(postgres), **pipes) as staff:
        shop = TrytonShop(postgres, staff, access)
        shop.open_shop()
        yield shop
