import pytest

from shelfcast.vision.counting import counter
from tests.vision.drawing import disc_counter


@pytest.fixture(scope="session")
def disc_folder(tmp_path_factory):
    disc_counter().save(folder := tmp_path_factory.mktemp("discs"))
    return folder


@pytest.fixture
def discs(disc_folder, monkeypatch):
    """In place of the shipped weights, ones that take drawn discs for heads."""
    monkeypatch.setattr(counter, "SHIPPED", disc_folder)
