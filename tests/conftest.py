"""A real PostgreSQL, Triton and Chromium, shared by the tests that ask for them."""

import itertools
import shutil
from contextlib import closing

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from shelfcast.embedded.home import claim_home
from shelfcast.embedded.postgres import embedded_postgres
from shelfcast.embedded.triton import embedded_triton
from shelfcast.storage.database import Database


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """Deeper than a socket's path may be, and with characters that a shell would act on."""
    with claim_home(tmp_path_factory.mktemp("home") / ("it's a deep $home " * 8).strip()) as home:
        yield home


@pytest.fixture(scope="session")
def postgres(home):
    with embedded_postgres(home) as server:
        yield server


@pytest.fixture(scope="session")
def triton(home):
    with embedded_triton(home) as server:
        yield server


@pytest.fixture(scope="session")
def new_database(postgres):
    """Makes a database, empty or a copy of another, and gives its connection string."""
    names = (f"test_{number}" for number in itertools.count())

    def create(like="dbname=template1"):
        name, template = next(names), psycopg.conninfo.conninfo_to_dict(like)["dbname"]
        with psycopg.connect(postgres.address, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return make_conninfo(postgres.address, dbname=name)

    return create


@pytest.fixture
def database(new_database):
    with closing(Database(new_database())) as database:
        database.migrate()
        yield database


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        assert program, "install Chromium: apt-get install chromium"
        yield playwright.chromium.launch(executable_path=program)
