import importlib
import sys
from pathlib import Path

import pytest

from benchmarks.common import AS_OF, filled_tables
from benchmarks.processes import PEERS, run
from benchmarks.speed.chains import Chain, copied
from shelfcast.planning.groups import store_groups
from shelfcast.simulation import simulate_chain, with_lanes, with_warehouse
from shelfcast.tables.folder import read_folder


def test_every_benchmark_still_finds_what_it_imports():
    names = [path.stem for path in PEERS.parent.glob("*.py")]
    assert len(names) > 10
    for name in [*names, "speed.__main__"]:
        importlib.import_module(f"benchmarks.{name}")


def test_copies_of_a_chain_are_chains_of_their_own_that_share_the_catalogue(tmp_path):
    one = with_lanes(with_warehouse(simulate_chain(AS_OF, stores=2, items=12, days=30))).tables
    three = read_folder(copied(Chain(Path(), AS_OF, filled_tables(one), tmp_path), 3).folder)
    assert (three.stock.height, three.sales.height) == (3 * one.stock.height, 3 * one.sales.height)
    assert three.items.equals(one.items) and three.prices.equals(one.prices)
    assert store_groups(three)["group"].value_counts()["count"].to_list() == [3, 3, 3]


def test_a_commands_memory_includes_its_childrens():
    hold = "import time; held = b'x' * (200 << 20); time.sleep(1.5)"
    assert run("sh", "-c", '"$0" -c "$1"; true', sys.executable, hold).peak_bytes > 200 << 20


def test_a_command_that_fails_gives_no_timing():
    with pytest.raises(RuntimeError, match="status 3:\nbroken"):
        run("sh", "-c", "echo broken; exit 3")
