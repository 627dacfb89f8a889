import pickle
import sys

import numpy as np
import pytest
from polars.testing import assert_frame_equal

from shelfcast.chain_options import TransferChoice
from shelfcast.cluster import ray_map
from shelfcast.errors import InputError, UnavailableError
from shelfcast.forecasting.prediction import predict
from shelfcast.pipeline import independent_parts, plan_chain
from shelfcast.planning.plan import lookahead, make_plan
from tests.processes import free_port
from tests.shops import CALENDAR


def test_a_chain_planned_in_parts_gets_the_plan_of_the_whole(six_stores, model, small_blocks):
    parts = [part.stores for part in independent_parts(six_stores)]
    assert parts == [["Castlegate", "Northgate"], ["Harbourside", "Millfield"], ["Old-Market"], ["Riverside"]]
    forecast = predict(six_stores, CALENDAR, lookahead(six_stores, CALENDAR, 7), model.card, model.run)
    whole = make_plan(six_stores, forecast, 7)
    joined = plan_chain(six_stores, forecast, 7, TransferChoice.SOLVER)
    assert whole.transfers.height and whole.orders.height and whole.alerts.height
    for name, expected in vars(whole).items():
        if name != "period":
            assert_frame_equal(getattr(joined, name), expected, check_exact=True)


def test_a_block_and_its_model_survive_the_way_to_a_worker(six_stores, model, small_blocks):
    def sent(function, jobs):
        for job in jobs:
            theirs, argument = pickle.loads(pickle.dumps((function, job)))
            yield theirs(argument)

    here, there = (predict(six_stores, CALENDAR, 3, model.card, model.run, spread) for spread in (map, sent))
    np.testing.assert_equal(vars(here.demand), vars(there.demand))


@pytest.mark.parametrize("address", ["", "local", "auto", "127.0.0.1", "127.0.0.1:x", "ray://127.0.0.1:1"])
def test_a_cluster_is_named_by_host_and_port(address):
    with pytest.raises(InputError, match="--cluster must be the HOST:PORT"), ray_map(address):
        pass


def test_an_address_where_nothing_listens_is_refused_at_once():
    address = f"127.0.0.1:{free_port()}"
    with pytest.raises(UnavailableError, match=f"no Ray cluster answers at {address}"), ray_map(address):
        pass


def test_without_ray_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.raises(InputError, match="the extra `cluster`"), ray_map(f"127.0.0.1:{free_port()}"):
        pass
