import json
import subprocess

import psutil
import pytest

from shelfcast.embedded.child import Child
from shelfcast.embedded.home import claim_home
from shelfcast.errors import InputError, UnavailableError


def sleeper(home):
    return Child("sleeper", home, "", ["sleep", "600"], is_ready=lambda: True)


def test_neither_server_can_be_reached_from_the_network_or_by_another_user(home, postgres, triton):
    for child in (postgres, triton):
        assert psutil.Process(child.process.pid).net_connections("inet") == []
    assert home.run.stat().st_mode & 0o077 == home.folder.stat().st_mode & 0o077 == 0


def test_the_sockets_folder_is_locked_against_the_cleaning_of_tmp(home):
    assert subprocess.run(["flock", "--nonblock", home.run, "true"]).returncode == 1


def test_two_services_cannot_share_a_home(home):
    with pytest.raises(InputError, match="another shelfcast is running"), claim_home(home.folder):
        pass


def test_a_later_start_ends_the_children_of_a_killed_service(tmp_path):
    with sleeper(tmp_path) as child, claim_home(tmp_path):
        assert child.process.poll() is not None


@pytest.mark.parametrize(("in_home", "age"), [(True, 3600), (False, 0)])
def test_a_stranger_with_a_recorded_process_id_is_left_alone(tmp_path, in_home, age):
    with subprocess.Popen(["sleep", "600"], cwd=tmp_path if in_home else "/") as stranger:
        record = {"pid": stranger.pid, "started": psutil.Process(stranger.pid).create_time() - age}
        (tmp_path / "triton.child").write_text(json.dumps(record))
        with claim_home(tmp_path):
            survived = stranger.poll() is None
        stranger.kill()
    assert survived


def test_a_child_that_dies_is_started_again(tmp_path):
    with sleeper(tmp_path) as child:
        child.process.kill()
        child.process.wait()
        child.revive()
        assert child.process.poll() is None
    assert child.process.poll() is not None


def test_a_child_that_cannot_start_is_quoted(tmp_path):
    broken = Child("broken", tmp_path, "", ["sh", "-c", "echo disk full; exit 1"], is_ready=lambda: False)
    with pytest.raises(UnavailableError, match=r"broken did not start.*\n.*disk full"), broken:
        pass


def test_a_long_log_is_cut_while_its_server_writes_and_one_older_part_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr("shelfcast.embedded.child.MOST_LOG_BYTES", 5)
    log, script = tmp_path / "talker.log", "echo earlier; until [ -e go ]; do sleep 0.02; done; echo new"
    with Child("talker", tmp_path, "", ["sh", "-c", script], lambda: log.stat().st_size > 0) as child:
        child.trim_log()
        (tmp_path / "go").touch()
        child.process.wait()
        child.trim_log()
    assert (log.read_text(), (tmp_path / "talker.log.1").read_text()) == ("new\n", "earlier\n")
