"""A buyer in Chromium, with a real Odoo and a real gateway. Screenshots go to build/screenshots."""

import re
import socket
from contextlib import closing
from types import SimpleNamespace

import pytest
import trustme
from playwright.sync_api import expect

from shelfcast.cli.running import running
from shelfcast.service.service import Settings
from shelfcast.settings import Places, Recipe
from shelfcast.storage.database import Database
from shelfcast.storage.tokens import create_token
from shelfcast_erp.odoo import Odoo
from tests.erp.odoo.install import PROJECT
from tests.erp.odoo.looks import as_owner, clone, draft
from tests.erp.odoo.server import OdooError, Staff
from tests.serving import STEPS

expect.set_options(timeout=120_000)
MILK, TEA, MARKUP = "Whole milk 1 l", "Black tea", "<img src=x onerror=alert(1)> & biscuits"


@pytest.fixture(scope="module")
def grocer(odoo):
    """A company of its own, so that Plan now leaves the other tests' stores alone."""
    staff = odoo.staff
    company = odoo.add_company("Harbour Grocers")
    store, dairy = odoo.add_store(company, name="Harbourside"), odoo.add_supplier(name="Meadow Dairy")
    skus = {}
    for name, daily, on_hand in ((MILK, 10, 48), (TEA, 2, 300), (MARKUP, 3, 20)):
        sku = skus[name] = odoo.add_item(name=name)
        odoo.offer(sku, dairy, 9.6, unit="dozen", company=company)
        odoo.count(store, sku, on_hand + 1)
        sale = staff.get("stock.move.line", picking_id=odoo.sell(store, sku, 1))
        with as_owner(odoo) as connection:
            days = {
                "date": "date - (n + 1) * interval '1 day'",
                "quantity_product_uom": f"{daily} + n % 3 - 1",
            }
            clone(connection, "stock_move_line", sale, 90, **days)
    groups = [staff.ref(name) for name in ("purchase.group_purchase_user", "uom.group_uom")]
    own = odoo.companies[company]
    login = f"buyer{own}"
    staff.create(
        "res.users",
        name="Buyer",
        login=login,
        password=login,
        company_id=own,
        company_ids=[own],
        group_ids=groups,
    )
    return SimpleNamespace(store=store, skus=skus, login=login)


@pytest.fixture(scope="module")
def gateway(odoo, grocer, triton, new_database, tmp_path_factory):
    """The addon's settings for a gateway with TLS, and a token with the scopes that the docs name."""
    authority, folder, database = trustme.CA(), tmp_path_factory.mktemp("tls"), new_database()
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(certificate := folder / "server.pem")
    issued.private_key_pem.write_to_path(key := folder / "server.key")
    with closing(Database(database)) as opened:
        opened.migrate()
        with opened.writing() as connection:
            token = create_token(connection, "odoo", ["read", "draft"], ())
    places = Places(port=0, database=database, triton=triton.address, tls_cert=certificate, tls_key=key)
    settings = Settings(erp=Odoo(odoo.access), recipe=Recipe(steps=STEPS), sync_seconds=3600)
    with running(places, settings) as started:
        root = authority.cert_pem.bytes().decode()
        yield {"address": started.address, "token": token, "root_certificates": root}


@pytest.fixture
def visit(odoo, browser):
    contexts, errors = [], []

    def open_page(login, path):
        contexts.append(
            context := browser.new_context(base_url=odoo.server.url, viewport={"width": 1280, "height": 720})
        )
        context.set_default_timeout(120_000)
        credentials = {"db": odoo.server.name, "login": login, "password": login}
        context.request.post("/web/session/authenticate", data={"params": credentials})
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("dialog", lambda dialog: errors.append(dialog.message))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


def photograph(page, name):
    page.screenshot(path=PROJECT / f"build/screenshots/{name}.png", animations="disabled")


def configure(odoo, **settings):
    for name, value in settings.items():
        odoo.staff("ir.config_parameter", "set_param", f"shelfcast.{name}", value)


def refresh(odoo):
    odoo.staff("ir.cron", "method_direct_trigger", odoo.staff.ref("shelfcast.refresh_forecasts"))


def test_an_administrator_enters_the_gateways_address_token_and_certificate(odoo, visit, gateway):
    configure(odoo, **dict.fromkeys(gateway, False))
    page = visit("admin", "/odoo/settings#shelfcast")
    for name, value in gateway.items():
        page.locator(f"[name=shelfcast_{name}]").locator("input, textarea").first.fill(value)
    photograph(page, "settings")
    with page.expect_response("**/res.config.settings/execute"):
        page.get_by_role("button", name="Save").click()
    stored = {name: odoo.staff("ir.config_parameter", "get_param", f"shelfcast.{name}") for name in gateway}
    assert {name: value.strip() for name, value in stored.items()} == {
        name: value.strip() for name, value in gateway.items()
    }


def test_a_buyer_plans_now_and_finds_the_risk_the_curve_and_the_reason(odoo, visit, gateway, grocer):
    configure(odoo, **gateway)
    page = visit(grocer.login, "/odoo/at-risk")
    page.get_by_role("button", name="Plan now").click()
    expect(page.locator(".o_notification")).to_contain_text("Drafts: 1 new, 0 updated")
    expect(page.locator(".o_data_row [name=product_id]")).to_have_text([MILK, MARKUP])
    photograph(page, "at-risk")

    template = odoo.staff.get("product.product", "product_tmpl_id", id=int(grocer.skus[MILK]))
    page.goto(f"/odoo/product.template/{template}")
    page.get_by_role("tab", name="Forecast").click()
    card = page.locator(".o_shelfcast_card")
    expect(card).to_contain_text(
        re.compile(r"Harbourside\s+Cover [3-6] days\s+Risk within 7 days\s+(9\d|100)%\s+On hand 48")
    )
    heights = [
        float(point.split(",")[1]) for point in card.locator("polyline").first.get_attribute("points").split()
    ]
    assert len(heights) == 29 and heights == sorted(heights) and heights[0] < heights[-1]
    photograph(page, "product")

    [order] = odoo.documents(grocer.store)
    page.goto(f"/odoo/purchase/{odoo.record(order.reference)[1]}")
    assert all(line.reason and line.unit == "dozen" for line in order.lines)
    expect(page.locator("td[name=shelfcast_reason]")).to_have_text([line.reason for line in order.lines])
    photograph(page, "order")

    page.goto("/odoo/at-risk")
    page.get_by_role("button", name="Plan now").click()
    expect(page.locator(".o_notification")).to_contain_text("Drafts: 0 new")
    assert [each.reference for each in odoo.documents(grocer.store)] == [order.reference]


def test_a_transfer_shows_its_reason_too(odoo, visit, adapter, store, depot, sku):
    [echo] = adapter.write([draft(store, depot, {sku: 4})])
    page = visit("admin", f"/odoo/stock.picking/{odoo.record(echo.reference)[1]}")
    expect(page.locator("td[name=shelfcast_reason]")).to_have_text("It sells.")
    photograph(page, "transfer")


def test_a_gateway_that_is_down_is_named_and_breaks_no_form(odoo, visit, gateway, grocer):
    configure(odoo, **gateway)
    refresh(odoo)
    with as_owner(odoo) as connection:
        connection.execute("UPDATE shelfcast_forecast SET read_at = read_at - interval '2 days'")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        configure(odoo, address=(address := f"127.0.0.1:{deaf.getsockname()[1]}"))
        page = visit(grocer.login, f"/odoo/product.product/{grocer.skus[TEA]}")
        page.get_by_role("tab", name="Forecast").click()
        expect(page.locator(".o_shelfcast_card")).to_contain_text(
            re.compile("Over 28 days.*Out of date", re.S)
        )
        photograph(page, "out-of-date")
        page.goto("/odoo/at-risk")
        page.get_by_role("button", name="Plan now").click()
        expect(page.get_by_role("dialog")).to_contain_text(f"shelfcast at {address} is unavailable")
        photograph(page, "down")


def test_a_buyer_is_told_why_a_product_is_not_ordered(odoo, gateway, grocer):
    configure(odoo, **gateway | {"address": f"https://{gateway['address']}/"})
    buyer, milk = Staff(odoo.server.url, odoo.server.name, grocer.login), int(grocer.skus[MILK])
    rule = odoo.add_rule(grocer.store, milk, 1, 2)
    buyer("shelfcast.forecast", "action_plan_now", [])
    odoo.staff("stock.warehouse.orderpoint", "unlink", rule)
    [row] = buyer.find("shelfcast.forecast", ["hold", "card"], product_id=milk)
    assert "own reordering rule" in row["hold"] and "own reordering rule" in row["card"]


def test_a_buyer_sees_only_their_companys_forecasts_and_cannot_act_as_shelfcast(odoo, gateway, grocer):
    configure(odoo, **gateway)
    refresh(odoo)
    buyer = Staff(odoo.server.url, odoo.server.name, grocer.login)
    seen = [
        {row["warehouse_id"] for row in each.find("shelfcast.forecast", ["warehouse_id"])}
        for each in (buyer, odoo.staff)
    ]
    assert seen[0] == {odoo.warehouse(grocer.store)["id"]} < seen[1]
    configure(odoo, token="shelfcast_revoked")
    with pytest.raises(OdooError, match=r"shelfcast says: .*token"):
        buyer("shelfcast.forecast", "action_plan_now", [])
    with pytest.raises(OdooError, match="not in the group"):
        buyer("shelfcast.draft", "write_draft", "", {})
    with pytest.raises(OdooError, match="not allowed"):
        buyer("res.config.settings", "action_shelfcast_new_key", [])
