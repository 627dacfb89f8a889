from contextlib import closing

import pytest

from shelfcast.embedded.postgres import programs_for
from shelfcast.errors import InputError
from shelfcast.storage.backups import back_up
from shelfcast.storage.database import Database


def test_a_backup_replaces_an_earlier_one_and_no_other_file(new_database, home, tmp_path):
    address, programs, sales = new_database(), programs_for(home.folder), tmp_path / "sales.csv"
    with closing(Database(address)) as database:
        database.migrate()
    for _ in range(2):
        back_up(address, programs, tmp_path / "nightly")
    sales.write_text("date,store")
    with pytest.raises(InputError, match="not an earlier backup"):
        back_up(address, programs, sales)
    assert sales.read_text() == "date,store"
