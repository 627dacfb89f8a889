"""A running Odoo with the addon, set up as the docs say, and its administrator at the web client's API."""

import json
import shutil
import socket
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass

import psycopg
from psycopg.conninfo import make_conninfo

from shelfcast.cli.odoo_addon import odoo_addon
from shelfcast.embedded.child import Child
from shelfcast_erp.interface import Access
from tests.erp.odoo.install import BUILD, DUMP, TEMPLATE, odoo_command, odoo_environment, run
from tests.processes import free_port


class OdooError(Exception):
    pass


class Staff:
    """Calls models as a logged-in person's browser does."""

    def __init__(self, url, database, login="admin"):
        self.url, self.context = url, {}
        self._browser = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        )
        self._post("/web/session/authenticate", db=database, login=login, password=login)

    def __call__(self, model, method, *args, context=None, **kwargs):
        kwargs["context"] = self.context | (context or {})
        return self._post("/web/dataset/call_kw", model=model, method=method, args=args, kwargs=kwargs)

    def create(self, model, context=None, **values):
        return self(model, "create", values, context=context)

    def write(self, model, ids, context=None, **values):
        self(model, "write", ids, values, context=context)

    def find(self, model, fields=("id",), **equal):
        """Records by id, with each reference as its id alone."""
        domain = [(name.replace("__", "."), "=", value) for name, value in equal.items()]
        return self(model, "search_read", domain, fields, order="id", load=None)

    def get(self, model, field="id", **equal):
        [record] = self.find(model, [field], **equal)
        return record[field]

    def ref(self, name):
        module, name = name.split(".")
        return self.get("ir.model.data", "res_id", module=module, name=name)

    def _post(self, path, **params):
        body = json.dumps({"jsonrpc": "2.0", "params": params}, default=str).encode()
        request = urllib.request.Request(self.url + path, body, {"Content-Type": "application/json"})
        with self._browser.open(request, timeout=300) as reply:
            answer = json.load(reply)
        if "error" in answer:
            raise OdooError(answer["error"]["data"]["message"])
        return answer.get("result")


@dataclass(frozen=True)
class Server:
    url: str
    name: str
    database: str  # as its owner
    access: Access


def restore(postgres, name):
    with psycopg.connect(postgres, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    database = make_conninfo(postgres, dbname=name)
    run("psql", "--quiet", "--single-transaction", "-vON_ERROR_STOP=1", "-o/dev/null", "-f", DUMP, database)
    return database


@contextmanager
def running_odoo(postgres, folder, name="odoo"):
    if not DUMP.exists():
        raise RuntimeError("Odoo is not installed: run `python -m tests.erp.odoo.install`")
    database = restore(postgres, name)
    shutil.copytree(BUILD / "data/filestore" / TEMPLATE, folder / "data/filestore" / name)
    odoo_addon(folder / "addons")
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    options = [f"--addons-path={folder / 'addons'}", "--init=shelfcast", "--skip-auto-install"]
    command = odoo_command(database, folder / "data", *options, f"--http-port={port}")
    with Child("odoo", folder, url, command, lambda: _listens(port), odoo_environment()):
        admin = Staff(url, name)
        with psycopg.connect(database, autocommit=True) as connection:
            connection.execute((folder / "addons/shelfcast/reader.sql").read_text())
        shown = admin("res.config.settings", "action_shelfcast_new_key", [])
        reader = make_conninfo(database, user="shelfcast_reader")
        yield Server(url, name, database, Access(reader, url, shown["context"]["default_key"]))


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
