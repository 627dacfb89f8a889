"""Several gateways and Triton replicas over one PostgreSQL."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace

import numpy as np
import pytest

from shelfcast.embedded.home import claim_home
from shelfcast.embedded.triton import embedded_triton
from shelfcast.errors import InputError, UnavailableError
from shelfcast.inference import replica
from shelfcast.inference.repository import probe_bundle
from shelfcast.inference.triton import Triton
from shelfcast_client import Client, Rows
from tests.processes import OPTIONS, started
from tests.serving import SOUTH_MILK, chain, eventually, one
from tests.shops import day, write_folder

SENT = {"sent": np.ones((2, 2), np.float32)}


@pytest.fixture(scope="module")
def second(tmp_path_factory):
    with claim_home(tmp_path_factory.mktemp("second")) as home, embedded_triton(home) as server:
        yield server


@pytest.fixture
def both(triton, second):
    second.revive()
    return f"{triton.address}, {second.address}"


@pytest.fixture
def pair(both):
    with closing(Triton(both)) as client:
        client.check()
        yield client


def served_by_each(client, kind):
    return np.array(
        [
            sum(
                each.inference_stats.success.count
                for each in one.statistics().model_stats
                if kind in each.name
            )
            for one in client.replicas
        ]
    )


def kill(server):
    server.process.kill()
    server.process.wait()


def sold(quantity):
    store, sku = SOUTH_MILK
    return Rows(
        "sales", [{"date": day(-n), "store": store, "sku": sku, "quantity": quantity} for n in range(1, 29)]
    )


def test_replicas_take_calls_in_turn(pair):
    before = served_by_each(pair, "probe")
    for _ in range(10):
        pair.run(probe_bundle(), SENT)
    assert eventually(lambda: (served_by_each(pair, "probe") - before).tolist() == [5, 5], 10)


def test_a_call_that_waits_for_a_silent_replica_goes_on_to_another(pair, second, monkeypatch):
    second.process.send_signal(signal.SIGSTOP)
    try:
        with ThreadPoolExecutor(2) as pool:
            calls = [pool.submit(pair.run, probe_bundle(), SENT) for _ in range(2)]
            eventually(lambda: sum(call.done() for call in calls) == 1 and pair.replicas[1]._calls)
            monkeypatch.setattr(replica, "_ASK_SECONDS", 1)
            eventually(lambda: pair.ping() or all(call.done() for call in calls), 30)
            assert [call.result()["returned"].sum() for call in calls] == [4, 4]
    finally:
        second.process.send_signal(signal.SIGCONT)


def test_a_service_starts_with_one_replica_missing_and_not_with_all(triton, tmp_path, caplog):
    missing = [f"unix:{tmp_path}/{name}" for name in "ab"]
    with closing(Triton(f"{missing[0]},{triton.address}")) as client:
        client.check()
        client.ping()
        assert client.run(probe_bundle(), SENT)["returned"].sum() == 4
    assert caplog.text.count(f"Triton at {missing[0]}") == 1
    with (
        closing(Triton(",".join(missing))) as client,
        pytest.raises(UnavailableError, match=r"/a: .*; .*/b: "),
    ):
        client.check()
    with pytest.raises(InputError, match="--triton has an empty address"):
        Triton(f"{triton.address},")


def test_one_replica_that_changes_tensors_is_enough_to_refuse_the_start(pair, monkeypatch):
    probe = probe_bundle()
    faulty = {name: code.replace(b".copy()", b" * 0") for name, code in probe.files.items()}
    sound = replace(probe, name="differs")
    pair.replicas[0].publish(sound)
    pair.replicas[1].publish(replace(sound, files=faulty))
    monkeypatch.setattr(replica, "probe_bundle", lambda: sound)
    with pytest.raises(UnavailableError, match=f"{pair.replicas[1].address} corrupts tensors"):
        pair.check()


@pytest.mark.slow
def test_two_gateways_train_once_agree_and_outlast_a_replica_and_each_other(
    pair, both, second, new_database, tmp_path
):
    write_folder(chain().tables(), tmp_path / "shop")
    serve = [
        "serve",
        tmp_path / "shop",
        "--database",
        new_database(),
        "--triton",
        both,
        "--port",
        0,
        *OPTIONS,
    ]
    with ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        starts = [started(tmp_path / f"{name}.log", *serve) for name in "ab"]
        gateways = list(pool.map(stack.enter_context, starts))
        first, other = (stack.enter_context(Client(each.address, retries=0)) for each in gateways)
        either = stack.enter_context(Client(f"ipv4:{gateways[0].address},{gateways[1].address}"))
        assert sum("Training on" in each.log for each in gateways) == 1
        assert one(first, SOUTH_MILK) == one(other, SOUTH_MILK) == one(either, SOUTH_MILK)
        drafted = list(pool.map(lambda client: client.draft_orders().orders, (first, other)))
        assert len(drafted[0]) and drafted[0] == drafted[1] == first.purchase_orders()

        def follows(quantity):
            before = one(other, SOUTH_MILK)
            assert not first.push(sold(quantity)).problem
            assert eventually(lambda: one(other, SOUTH_MILK) == one(first, SOUTH_MILK) != before)

        kill(second)
        follows(20)
        other.wait_until_serving(5)
        second.revive()
        quantities = iter(range(21, 1000))
        eventually(lambda: follows(next(quantities)) or served_by_each(pair, "demand")[1])

        last = one(first, SOUTH_MILK)
        gateways[0].kill()
        assert one(either, SOUTH_MILK) == last
