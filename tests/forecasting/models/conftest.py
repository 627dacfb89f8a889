from functools import cache

import pytest

from shelfcast.forecasting.models import NAMES, auto
from shelfcast.forecasting.training import prepare, teach
from tests.forecasting.models.shop import EARLIER, STEPS, shop


@pytest.fixture(scope="session")
def lesson():
    return prepare(shop(), EARLIER, steps=STEPS)


@pytest.fixture(autouse=True)
def few_candidates(monkeypatch):
    monkeypatch.setattr(auto, "CANDIDATES", "tcn lightgbm linear")


@pytest.fixture(scope="session")
def trained(lesson):
    return cache(lambda name: teach(lesson, name))


@pytest.fixture(params=NAMES)
def model(request, trained, few_candidates):
    return trained(request.param)
