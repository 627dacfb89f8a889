import tomllib
from pathlib import Path

import pytest

from shelfcast.cli.odoo_addon import odoo_addon
from shelfcast.errors import InputError


def test_the_addon_comes_with_its_client_and_replaces_an_earlier_copy(tmp_path):
    addon = tmp_path / "shelfcast"
    odoo_addon(tmp_path)
    (addon / "outdated.py").touch()
    odoo_addon(tmp_path)
    assert (addon / "__manifest__.py").is_file() and (addon / "lib/shelfcast_client/client.py").is_file()
    assert not (addon / "outdated.py").exists()

    client = tomllib.loads((Path(__file__).parents[2] / "clients/python/pyproject.toml").read_text())
    assert (addon / "requirements.txt").read_text().splitlines()[1:] == client["project"]["dependencies"]


def test_another_folder_of_that_name_is_left_alone(tmp_path):
    (tmp_path / "shelfcast").mkdir()
    (notes := tmp_path / "shelfcast/notes.txt").touch()
    with pytest.raises(InputError, match="not an earlier copy"):
        odoo_addon(tmp_path)
    assert notes.exists()
