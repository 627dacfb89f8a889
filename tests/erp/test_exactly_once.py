"""Whatever fails or runs twice, a need of 10 makes one draft of 10."""

import json
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import astuple, replace

import pytest

from shelfcast.errors import UnavailableError
from shelfcast.storage.database import Database
from shelfcast_erp import open_adapter
from shelfcast_erp.interface import Draft, Kind, Line, State
from tests.desk import Desk
from tests.guide import ROOT


def request_for(corner, key):
    line = Line(corner.sku, 10, corner.day(2), 5, 'It\'s needed; "soon" <b>%s</b>')
    return Draft(
        f"SC-{key}-{corner.sku}", 1, Kind.PURCHASE, corner.store, corner.supplier, corner.day(0), (line,)
    )


def write(corner, draft):
    corner.adapter.write([draft])
    corner.shop.settle()
    return corner.adapter.read([draft.order_id]).echoes[0]


def need_10(corner):
    corner.needs[corner.store, corner.sku] = 10
    corner.drafting.sync()


def test_the_same_request_twice(corner):
    draft = request_for(corner, "twice")
    assert write(corner, draft) == write(corner, draft)
    [document] = corner.documents()
    assert (document.order_id, document.lines[0].reason) == (draft.order_id, draft.lines[0].reason)
    assert corner.quantities() == [10]


def test_the_same_request_from_four_senders_at_once(corner):
    draft, start = request_for(corner, "race"), threading.Barrier(4)

    def send(_):
        adapter = open_adapter(corner.shop.adapter, corner.shop.access)
        start.wait()
        with suppress(UnavailableError):  # the ERP may ask a loser to try again
            adapter.write([draft])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(send, range(4)))
    corner.shop.settle()
    assert corner.quantities() == [10]


def test_two_gateways_at_once(corner):
    need_10(corner)
    with closing(Database(corner.address)) as database, ThreadPoolExecutor(4) as pool:
        other = Desk(database, corner.clock, open_adapter(corner.shop.adapter, corner.shop.access))
        other.needs.update(corner.needs)
        other.drafting.patience = 600
        outcomes = list(pool.map(lambda desk: desk.drafting.draft(), [corner, other] * 2))
    corner.shop.settle()
    assert sum(outcome.drafted.created for outcome in outcomes) == 1
    assert corner.quantities() == [10]


DIES_AFTER_WRITING = """
import json, os, signal, sys
from shelfcast.service.clock import Clock
from shelfcast.storage.database import Database
from shelfcast_erp import Access, open_adapter
from tests.desk import Desk

name, access, address, series = json.load(sys.stdin)
adapter = open_adapter(name, Access(*access))
write = adapter.write
adapter.write = lambda drafts: (write(drafts), os.kill(os.getpid(), signal.SIGKILL))
desk = Desk(Database(address), Clock(), adapter)
desk.needs[tuple(series)], desk.drafting.patience = 10, 600
desk.drafting.draft()
"""


def test_a_kill_between_the_erps_commit_and_ours(corner):
    need_10(corner)
    given = [corner.shop.adapter, astuple(corner.shop.access), corner.address, [corner.store, corner.sku]]
    killed = subprocess.run(
        [sys.executable, "-c", DIES_AFTER_WRITING], input=json.dumps(given), text=True, cwd=ROOT
    )
    assert killed.returncode == -signal.SIGKILL
    corner.shop.settle()
    assert corner.quantities() == [10] and corner.orders()[0].waiting
    corner.run()
    assert corner.quantities() == [10] and not corner.orders()[0].waiting


@pytest.mark.parametrize("buyer_confirms", [False, True])
def test_a_timeout_after_which_the_erp_did_commit(corner, monkeypatch, buyer_confirms):
    need_10(corner)
    under_way = []

    def time_out(drafts):
        under_way.extend(drafts)
        raise UnavailableError("the ERP: timed out")

    with monkeypatch.context() as patch:
        patch.setattr(corner.adapter, "write", time_out)
        assert corner.drafting.draft().waiting == 1
    write(corner, *under_way)
    if buyer_confirms:
        corner.shop.confirm(corner.documents()[0].reference)
    corner.run()
    assert corner.quantities() == [10]


def test_a_request_that_arrives_late_undoes_neither_an_update_nor_a_withdrawal(corner):
    first = request_for(corner, "late")
    write(corner, replace(first, version=2, lines=(replace(first.lines[0], quantity=7),)))
    assert write(corner, first).version == 2
    never_seen = request_for(corner, "withdrawn")
    write(corner, replace(never_seen, version=2, lines=()))
    assert write(corner, never_seen).state is State.WITHDRAWN
    assert corner.quantities() == [7]


def test_with_the_erp_down_drafts_wait_and_follow_what_buyers_did_meanwhile(corner):
    need_10(corner)
    corner.shop.draft(corner.store, corner.supplier, corner.sku, 3, corner.day(2))
    with corner.shop.down():
        outcome = corner.drafting.draft()
        assert (outcome.drafted.created, outcome.waiting) == (1, 1) and outcome.erp_error
        with pytest.raises(UnavailableError):
            corner.auto.tick()
    assert corner.quantities() == [3]
    corner.auto.tick()
    corner.shop.settle()
    assert corner.quantities() == [3, 7]
