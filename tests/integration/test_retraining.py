"""A model is replaced only by one that does as well, with no failed call, and can be brought back."""

import math
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import timedelta
from types import SimpleNamespace

import pytest

from shelfcast.calls import Abandoned, Call, current_call
from shelfcast.errors import UnavailableError
from shelfcast.forecasting.model import Model
from shelfcast.forecasting.recent import Accuracy
from shelfcast.forecasting.training import train
from shelfcast.inference.repository import demand_bundle
from shelfcast.periods import Calendar
from shelfcast.service.clock import Clock
from shelfcast.service.models.modelling import Models
from shelfcast.settings import Recipe
from shelfcast_client import Rows
from tests.serving import MILK, STEPS, chain, eventually, one, refused
from tests.shops import AS_OF, day
from tests.storage.first_release import store_first_release

NEXT_WEEK = AS_OF + timedelta(7)


@pytest.fixture
def a_week_on(serve):
    gateway = serve(clock=Clock(NEXT_WEEK))
    usual = {("north", "milk"): 10, ("north", "rice"): 10, ("north", "007"): 2, ("south", "milk"): 10}
    rows = [
        {"date": day(n), "store": store, "sku": sku, "quantity": quantity}
        for (store, sku), quantity in usual.items()
        for n in range(7)
    ]
    gateway.client.push(Rows("sales", rows))
    return gateway


@pytest.fixture
def trains(monkeypatch):
    """Sets what the next trainings give. They run in this process, which is quicker."""

    def give(change):
        def apart(tables, calendar, recipe, start):
            model = train(tables, calendar, start=start and Model.from_files(start), **recipe)
            change(model)
            return model.files()

        monkeypatch.setattr("shelfcast.service.models.retraining.train_apart", apart)

    return give


def spoil(model):
    for weights in model.learner.parameters():
        weights.data += 0.3


def test_a_due_retraining_happens_once_with_no_failed_call(a_week_on, serve, trains):
    trains(lambda model: None)
    other, done = serve(a_week_on.database, clock=Clock(NEXT_WEEK)), threading.Event()

    def keep_asking(client):
        versions = set()
        while not done.wait(0.005):
            versions.add(client.predict_stock([MILK]).model_version)
        return versions

    with ThreadPoolExecutor(4) as pool:
        askers = [pool.submit(keep_asking, each.client) for each in (a_week_on, other)]
        try:
            list(pool.map(lambda each: each.service.retraining.if_due(), (a_week_on, other)))
            eventually(
                lambda: all(each.client.status().model_version == "tcn-2" for each in (a_week_on, other))
            )
        finally:
            done.set()
    assert all("tcn-1" in each.result() for each in askers)
    new, old = a_week_on.client.models()
    assert new.answering and new.loss <= new.rival_loss and not old.answering
    assert (new.trained_on, new.trained_as_of) == (str(NEXT_WEEK), str(AS_OF))


@pytest.mark.slow
def test_a_scheduled_retraining_goes_on_from_the_model_that_answers(serve, monkeypatch):
    gateway, saved = serve(clock=Clock(AS_OF + timedelta(10))), []
    gateway.client.push(
        Rows("sales", [{"date": day(n), "store": "north", "sku": "milk", "quantity": 10} for n in range(10)])
    )
    save = Models.save
    monkeypatch.setattr(
        Models, "save", lambda *given, **losses: saved.append(given[2]) or save(*given, **losses)
    )
    gateway.service.retraining.if_due()
    card = Model.from_files(saved[0]).card
    assert (card.warm_since, card.trained_as_of) == (AS_OF, AS_OF + timedelta(3))


@pytest.mark.slow
def test_a_worse_model_is_kept_on_record_and_never_answers(a_week_on, trains):
    trains(spoil)
    before = one(a_week_on.client, MILK)
    loser = a_week_on.client.train()
    assert loser.rejected and not loser.answering and loser.loss > loser.rival_loss
    assert one(a_week_on.client, MILK) == before
    a_week_on.service.retraining.if_due()  # and it is not tried again until next week
    assert len(a_week_on.client.models()) == 2


@pytest.mark.slow
def test_a_rollback_gives_the_old_answers_and_outlasts_a_restart(gateway, serve, trains):
    trains(spoil)
    client, before = gateway.client, one(gateway.client, MILK)
    assert client.train(force=True).answering and one(client, MILK) != before
    with refused("INVALID_ARGUMENT", "version 'tcn-9' is not a stored model"):
        client.use_model("tcn-9")
    assert client.use_model("tcn-1") == "tcn-1" and one(client, MILK) == before
    assert one(serve(gateway.database).client, MILK) == before


@pytest.mark.slow
def test_a_model_that_has_diverged_never_answers_even_by_force(client, trains):
    trains(lambda model: [weights.data.fill_(math.nan) for weights in model.learner.parameters()])
    before = one(client, MILK)
    with refused("INVALID_ARGUMENT", "tcn"):
        client.train(force=True)
    assert one(client, MILK) == before and len(client.models()) == 1


def test_a_failed_retraining_leaves_nothing_in_triton_and_waits_for_the_next_day(
    a_week_on, trains, monkeypatch
):
    tried, service = [], a_week_on.service
    trains(lambda model: (spoil(model), tried.append(demand_bundle(model.files()))))

    def fail(*_, **__):
        raise UnavailableError("No space left on device")

    monkeypatch.setattr(Models, "save", fail)
    monkeypatch.setattr(service.triton, "publish", lambda bundle: None)
    monkeypatch.setattr(service.triton, "retire", (retired := []).append)
    monkeypatch.setattr(service.retraining, "_score", lambda *_: Accuracy(1, 1, 0, 0.9))
    with pytest.raises(UnavailableError):
        service.retraining.if_due()
    service.retraining.if_due()
    assert retired == tried and len(tried) == 1
    assert a_week_on.client.status().model_version == "tcn-1"


def test_training_stops_when_its_caller_has_gone(database):
    gone = threading.Event()
    line = SimpleNamespace(
        is_active=lambda: not gone.is_set(), time_remaining=lambda: 600, add_callback=lambda _: False
    )
    models = Models(database, Recipe(steps=10**6), lambda: nullcontext(lambda done, total: gone.set()))
    before = current_call.set(Call("hasty", line))
    try:
        with pytest.raises(Abandoned):
            models.model_for(chain().tables(), Calendar(AS_OF), None)
    finally:
        current_call.reset(before)


def test_nothing_is_retrained_early_or_when_switched_off(gateway, serve):
    off = serve(clock=Clock(NEXT_WEEK), recipe=Recipe(steps=STEPS, retrain_days=0))
    for each in (gateway, off):
        each.service.retraining.if_due()
        assert len(each.client.models()) == 1


def test_a_damaged_model_is_named_and_can_be_replaced(gateway, serve, trains):
    trains(lambda model: None)
    before = one(gateway.client, MILK)
    with gateway.service.database.writing() as connection:
        connection.exec_driver_sql(
            "UPDATE shelfcast.model_files SET content = set_bit(content, 100, 1 - get_bit(content, 100))"
        )
    client = serve(gateway.database).client
    with refused("FAILED_PRECONDITION", "the stored model tcn-1 is damaged"):
        one(client, MILK)
    assert client.train().answering and one(client, MILK) == before


def test_live_accuracy_is_of_days_that_the_model_has_not_seen(gateway, a_week_on):
    for each in (gateway, a_week_on):
        each.service.retraining.score_live()
    assert gateway.service.retraining.live is None
    assert abs(a_week_on.service.retraining.live.bias) < 0.15


def test_the_first_releases_models_still_answer(new_database, serve):
    tables = chain().tables()
    model = train(tables, Calendar(AS_OF), steps=STEPS)
    client = serve(store_first_release(new_database(), model, tables), tables=tables).client
    [stored] = client.models()
    assert stored.answering and stored.trained_on == str(AS_OF) and one(client, MILK).residual_stock
