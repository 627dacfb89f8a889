import pytest

from tests.vision.drawing import disc_counter


@pytest.fixture(scope="session")
def counter_folder(tmp_path_factory):
    """A saved counter of the discs that `frame_with` draws."""
    folder = tmp_path_factory.mktemp("counter")
    disc_counter().save(folder)
    return folder
