from contextlib import ExitStack, contextmanager
from datetime import datetime, time
from types import SimpleNamespace

import pytest

from shelfcast.cli.running import running
from shelfcast.service.clock import Clock
from shelfcast.service.service import Settings
from shelfcast.settings import Places, Recipe
from shelfcast_client import Client
from tests.serving import STEPS, chain
from tests.shops import AS_OF

# Stock is recorded by the hour, so tests must not depend on when they run.
OPENING_TIME = datetime.combine(AS_OF, time(8))


@pytest.fixture(scope="session")
def serving(triton):
    @contextmanager
    def start(database, tables=None, places=None, **settings):
        places = Places(port=0, database=database, triton=triton.address, **places or {})
        usual = {"clock": Clock(AS_OF, OPENING_TIME.timestamp), "recipe": Recipe(steps=STEPS)}
        with (
            running(places, Settings(**usual | settings), tables) as started,
            Client(started.address, retries=0) as client,
        ):
            yield SimpleNamespace(
                client=client,
                address=started.address,
                service=started.service,
                metrics_port=started.metrics_port,
                database=database,
            )

    return start


@pytest.fixture(scope="session")
def trained(serving, new_database):
    """A database that holds the chain and its model."""
    with serving(new_database(), chain().tables()) as gateway:
        return gateway.database


@pytest.fixture
def serve(serving, new_database, trained):
    """Starts a gateway, by default on a copy of `trained`, until the test ends."""
    with ExitStack() as stack:
        yield lambda database=None, **more: stack.enter_context(
            serving(database or new_database(trained), **more)
        )


@pytest.fixture
def gateway(serve):
    return serve()


@pytest.fixture
def client(gateway):
    return gateway.client


@pytest.fixture
def network_runs(gateway, monkeypatch):
    """The calls that reach Triton from now on."""
    [replica] = gateway.service.triton.replicas
    runs, infer = [], replica._infer
    monkeypatch.setattr(replica, "_infer", lambda *given: runs.append(1) or infer(*given))
    return runs
