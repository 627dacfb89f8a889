import shutil

import pytest

from tests.processes import service
from tests.serving import chain
from tests.shops import write_folder


@pytest.fixture(scope="session")
def trained_shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained") / "shop"
    write_folder(chain().tables(), folder)
    with service(folder):
        pass
    return folder


@pytest.fixture
def folder(trained_shop, tmp_path):
    """A shop's files, and beside them a home that already has its model."""
    shutil.copytree(trained_shop.parent, tmp_path / "copy")
    return tmp_path / "copy/shop"
