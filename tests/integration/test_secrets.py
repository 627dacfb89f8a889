"""A `serve` that fails says why, and shows no password or key."""

import os
from urllib.parse import quote

import pytest
from psycopg.conninfo import conninfo_to_dict

from tests.processes import free_port
from tests.serving import shelfcast

PASSWORD, KEY = "hunter2", "0ddba11c0ffee"


@pytest.fixture
def fails(tmp_path, triton, new_database):
    def serve(*options):
        usual = ["--home", tmp_path, "--port", 0, "--triton", triton.address, "--database", new_database()]
        environment = os.environ | {"SHELFCAST_ERP_API_KEY": KEY}
        ended = shelfcast("serve", *usual, *options, env=environment, timeout=600)
        told = ended.stdout + ended.stderr
        assert ended.returncode == 2 and not any(text in told for text in (PASSWORD, KEY, "Traceback")), told
        return told

    return serve


@pytest.fixture
def url(postgres):
    """Of a database that the server does not have."""
    sockets = quote(conninfo_to_dict(postgres.address)["host"], safe="")
    return f"postgresql://shelfcast:{PASSWORD}@{sockets}/missing"


def test_the_erps_password_and_key_stay_out_of_the_log(fails, url):
    told = fails("--erp", "odoo", "--erp-url", url, "--erp-write-url", f"http://127.0.0.1:{free_port()}")
    assert "The sync failed" in told and told.count("does not exist") == 2


@pytest.mark.slow
def test_the_databases_password_stays_out_of_the_error(fails, url):
    assert 'database "missing" does not exist' in fails("--database", url)


@pytest.mark.slow
def test_a_password_that_breaks_its_url_is_not_quoted(fails, url):
    broken = url.replace(PASSWORD, f"a@{PASSWORD}")
    assert "write @ as %40" in fails("--erp", "postgres", "--erp-url", broken)
