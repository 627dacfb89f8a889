from contextlib import contextmanager
from dataclasses import replace

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from shelfcast.errors import InputError
from shelfcast_erp.odoo import Odoo
from tests.erp.odoo.looks import as_owner, draft


def faults(access):
    found = Odoo(access).check()
    assert all(each.fix for each in found if each.verdict != "ok")
    assert not any(access.api_key in each.message + each.fix for each in found)
    return [f"{each.topic}: {each.message}: {each.fix}" for each in found if each.verdict == "fault"]


@contextmanager
def meanwhile(odoo, change, undo):
    with as_owner(odoo, autocommit=True) as connection:
        connection.execute(change)
        try:
            yield
        finally:
            connection.execute(undo)


def test_an_odoo_set_up_as_the_docs_say_has_no_fault(odoo):
    assert faults(odoo.access) == []


@pytest.mark.parametrize(
    ("module", "column", "value", "words"),
    [
        ("base", "latest_version", "20.0.1.3", "version 20.0.1.3, which is unknown"),
        ("base", "latest_version", "saas~19.1.1.3", "which is unknown"),
        ("shelfcast", "latest_version", "19.0.2.0.0", "addon 19.0.2.0.0, not 19.0.1"),
        ("shelfcast", "state", "uninstalled", "lacks the shelfcast addon"),
    ],
)
def test_an_unknown_version_is_neither_read_nor_written(odoo, module, column, value, words):
    change = f"UPDATE ir_module_module SET {column} = '{{}}' WHERE name = '{module}'"
    with meanwhile(
        odoo, change.format(value), change.format(odoo.staff.get("ir.module.module", column, name=module))
    ):
        [fault] = faults(odoo.access)
        assert fault.startswith("version") and words in fault
        with pytest.raises(InputError, match=words):
            Odoo(odoo.access).read()
        with pytest.raises(InputError, match=words):
            Odoo(odoo.access).write([draft("WH", "vendor 1", {})])


def test_a_missing_right_is_named(odoo):
    right = "SELECT ON stock_quant {} shelfcast_reader"
    with meanwhile(odoo, f"REVOKE {right.format('FROM')}", f"GRANT {right.format('TO')}"):
        [fault] = faults(odoo.access)
    assert fault.startswith("rights") and "stock_quant" in fault and "reader.sql" in fault


def test_a_key_that_could_confirm_is_a_fault(odoo):
    robot, buyers = odoo.staff.ref("shelfcast.user_robot"), odoo.staff.ref("purchase.group_purchase_user")
    odoo.staff.write("res.users", robot, group_ids=[(4, buyers)])
    try:
        assert "can confirm" in faults(odoo.access)[0]
    finally:
        odoo.staff.write("res.users", robot, group_ids=[(3, buyers)])


def test_wrong_settings_are_each_told_apart(odoo):
    wrong = {
        "can change": {"url": odoo.server.database},
        "not that of an Odoo": {"url": make_conninfo(odoo.access.url, dbname="postgres")},
        "does not exist": {"url": make_conninfo(odoo.access.url, dbname="absent")},
        "refuses the API key": {"api_key": "0" * 40},
        "mistyped": {"api_key": "abc\r\nHost: x"},
        "check that --erp-write-url": {"write_url": f"{odoo.access.write_url}/shop"},
    }
    for words, change in wrong.items():
        [fault] = faults(replace(odoo.access, **change))
        assert words in fault
    assert faults(replace(odoo.access, write_url=f"{odoo.access.write_url}/odoo/")) == []


@pytest.mark.parametrize(
    "query", ["password FROM res_users", "email FROM res_partner", "value FROM ir_config_parameter"]
)
def test_the_reader_sees_no_secrets_and_no_customers(odoo, query):
    with psycopg.connect(odoo.access.url) as reader, pytest.raises(psycopg.errors.InsufficientPrivilege):
        reader.execute(f"SELECT {query}")
