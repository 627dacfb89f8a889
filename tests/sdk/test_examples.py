"""Each language's example against the live service. C#'s is not run: its libraries come only from NuGet."""

import re

import pytest
import trustme

from shelfcast_client import Client
from tests.serving import MILK, chain, one, shelfcast

pytestmark = pytest.mark.sdk


@pytest.fixture(scope="module")
def trained(serving, new_database):
    """A database whose northern store has more order lines than fit a page."""
    shop, database = chain(), new_database()
    for _ in range(101):
        shop.item(store="north", on_hand=20)
    with serving(database, shop.tables()):
        return database


@pytest.fixture(scope="module")
def plain(serving, new_database, trained):
    with serving(new_database(trained)) as gateway:
        yield {"SERVER": gateway.address}


@pytest.fixture(scope="module")
def secured(serving, new_database, trained, tmp_path_factory):
    folder, authority, database = tmp_path_factory.mktemp("tls"), trustme.CA(), new_database(trained)
    authority.cert_pem.write_to_path(folder / "ca.pem")
    pair = folder / "pair.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pair)
    grant = ["--scope=read", "--scope=push", "--store=north", "--database", database]
    token = shelfcast("token", "create", "example", *grant, check=True).stdout.strip()
    with serving(database, places={"tls_cert": pair, "tls_key": pair}) as gateway:
        yield {"SERVER": gateway.address, "TOKEN": token, "SERVER_CA": folder / "ca.pem"}


def assert_right(result, client):
    assert result.returncode == 0, result.stdout + result.stderr
    assert "rows that a count of 40 would add: 1\n" in result.stdout
    milk, lines = one(client, MILK, 7), client.propose_orders(["north"])
    stock, risk = re.search(r"after 7 periods: stock (\S+), risk (\S+)", result.stdout).groups()
    assert (float(stock), float(risk)) == pytest.approx((milk.residual_stock[6], milk.stockout_risk[6]))
    printed = re.findall(r"order (\S+) of (\S+) from (\S+)", result.stdout)
    assert len(lines) > 100
    assert [(float(quantity), *rest) for quantity, *rest in printed] == [
        (line.quantity, line.sku, line.supplier) for line in lines
    ]


def assert_refused(result, cause):
    assert result.returncode != 0 and "would add" not in result.stdout
    assert re.search(cause, result.stdout + result.stderr, re.IGNORECASE), result.stdout + result.stderr


def test_with_tls_and_a_token_it_prints_the_services_answers(example, secured):
    roots = secured["SERVER_CA"].read_bytes()
    with Client(secured["SERVER"], token=secured["TOKEN"], root_certificates=roots) as client:
        assert_right(example(secured, *MILK), client)


def test_on_loopback_it_needs_neither(example, plain):
    with Client(plain["SERVER"]) as client:
        assert_right(example(plain, *MILK), client)


def test_a_wrong_token_is_refused_with_the_services_message(example, secured):
    assert_refused(example(secured | {"TOKEN": "wrong"}, *MILK), "token is unknown")


def test_a_server_that_another_authority_signed_is_not_trusted(example, secured, tmp_path):
    trustme.CA().cert_pem.write_to_path(tmp_path / "other.pem")
    assert_refused(example(secured | {"SERVER_CA": tmp_path / "other.pem"}, *MILK), "certificat")
