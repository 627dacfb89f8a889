from dataclasses import replace

import pytest

from shelfcast.service.erp.diagnosis import diagnose
from shelfcast_erp import open_adapter
from tests.serving import shelfcast
from tests.shops import AS_OF, day


def troubles(access, today=AS_OF):
    findings = [each for each in diagnose(open_adapter("postgres", access), today) if each.verdict != "ok"]
    assert all(each.fix for each in findings)
    return "\n".join(f"{each.verdict} {each.topic}: {each.message}" for each in findings)


def test_the_set_up_of_the_docs_is_sound(access):
    assert troubles(access) == ""
    assert "sold nothing for over 3 days, such as store 'north'" in troubles(access, day(9))


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ("GRANT UPDATE (approved) ON purchase_line TO {}_writer", "fault rights: {}_writer can change 1 of"),
        (
            "REVOKE UPDATE ON shelfcast_feed.outbox FROM {}_writer",
            "fault rights: {}_writer cannot write the outbox",
        ),
        ("DROP VIEW shelfcast_feed.drafted", "fault rights: Drafts cannot be read back"),
        ("DROP VIEW shelfcast_feed.stock", "fault data: the ERP has no view stock"),
        ("UPDATE vendor_product SET lead_days = -1", "fault data: the ERP's view suppliers, row 1"),
        ("UPDATE vendor_product SET cost = NULL", "warning data: 2 series have a supplier with no price"),
        (
            "UPDATE vendor_product SET product_code = upper(product_code)",
            "warning data: suppliers: nothing in stock matches 2 of 2 rows",
        ),
        ("TRUNCATE vendor_product", "warning data: 2 series have no supplier"),
    ],
)
def test_it_names_what_is_wrong(access, erp, damage, finding):
    erp.execute(damage.format(erp.info.dbname))
    assert finding.format(erp.info.dbname) in troubles(access)


def test_a_reading_role_that_can_write_is_a_fault(access, erp):
    assert "fault rights: shelfcast can change" in troubles(replace(access, url=erp.info.dsn))


@pytest.mark.slow
def test_the_command_fails_on_an_erp_that_is_down_and_shows_no_password(tmp_path):
    result = shelfcast("doctor", "--erp", "postgres", "--erp-url", f"host={tmp_path} password=hunter2")
    assert result.returncode == 2 and "Check --erp-url" in result.stdout
    assert "hunter2" not in result.stdout + result.stderr
