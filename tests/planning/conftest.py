import pytest

from tests.planning.known import KnownShop


@pytest.fixture
def shop():
    return KnownShop()
