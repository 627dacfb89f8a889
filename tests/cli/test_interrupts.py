"""Ctrl-C and SIGTERM, at the worst moment: just as a command's new files are put in place."""

import signal
import subprocess
import sys
from contextlib import closing

import pytest

from shelfcast.storage.database import Database
from shelfcast.vision.images import encode
from tests.filming import shot, sky
from tests.serving import chain
from tests.shops import write_folder

# It signals itself at the given move from or to its scratch folder, by when all its files have been made.
INTERRUPTED = r"""
import re, signal, sys
number, renames = int(sys.argv.pop(1)), [int(sys.argv.pop(1))]
def watch(event, arguments):
    if event == "os.rename" and re.search(r"\.(writing|backup)-", f"{arguments[0]}{arguments[1]}"):
        renames[0] -= 1
        if not renames[0]:
            signal.raise_signal(number)
sys.addaudithook(watch)
from shelfcast.cli.main import main
main()
"""
SWALLOWED = """
import signal, time
from shelfcast.cli.signals import stopped_by_signals
class Finaliser:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)
with stopped_by_signals():
    Finaliser()
    for _ in range(6000):
        time.sleep(0.01)
"""
TRANSLATED = """
import signal
from shelfcast.cli.signals import stopped_by_signals
with stopped_by_signals():
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt as error:
        signal.raise_signal(signal.SIGINT)
        print("cleaned up")
        raise ImportError("as NumPy does") from error
"""


def python(program, *arguments, **options):
    command = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **options)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("command", "earlier", "stop"),
    [
        ("odoo-addon out", "shelfcast/lib/shelfcast_client/client.py", signal.SIGINT),
        ("blur a.jpg --out out", "a.jpg", signal.SIGTERM),
        slow("demo --write out", "../notes.txt", signal.SIGINT),
        slow("plan shop --out out --steps 1", "alerts.csv", signal.SIGINT),
        slow("train shop --out out --steps 1", "card.json", signal.SIGTERM),
        slow("backtest shop --out out --steps 1 --weeks 2", "calibration.csv", signal.SIGINT),
        slow("tune shop --out out --steps 1 --model knn --trials 1", "model.txt", signal.SIGTERM),
        slow("totals shop --out out --steps 1", "totals.csv", signal.SIGINT),
        slow("regions shop --out out", "classes.csv", signal.SIGTERM),
        slow("adapt climate skies --out out --steps 1", "climate.safetensors", signal.SIGINT),
    ],
)
def test_a_stopped_command_leaves_its_folder_as_it_was(tmp_path, command, earlier, stop):
    write_folder(chain().tables(), tmp_path / "shop")
    (tmp_path / "out").mkdir()
    files = {f"skies/{name}/{n}.jpg": encode(sky(150, n)) for name in ("good", "bad") for n in range(2)}
    for name, content in (files | {"a.jpg": shot(1), f"out/{earlier}": b"yesterday's"}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    before = contents(tmp_path)
    result = python(INTERRUPTED, int(stop), 2, *command.split(), cwd=tmp_path)
    assert result.returncode == 128 + stop and result.stderr.endswith("Stopped.\n"), result.stderr
    assert "Traceback" not in result.stderr and contents(tmp_path) == before


@pytest.mark.slow
def test_a_stopped_backup_leaves_the_earlier_one(tmp_path, new_database):
    with closing(Database(address := new_database())) as database:
        database.migrate()
    (tmp_path / "shop.dump").write_bytes(b"PGDMP of yesterday")
    before = contents(tmp_path)
    result = python(
        INTERRUPTED, int(signal.SIGTERM), 1, "backup", "shop.dump", "--database", address, cwd=tmp_path
    )
    assert result.returncode == 143 and result.stderr.endswith("Stopped.\n"), result.stderr
    assert contents(tmp_path) == before


def test_an_interrupt_that_python_drops_comes_again():
    result = python(SWALLOWED)
    assert (result.returncode, result.stderr) == (130, "Stopped.\n")


def test_neither_a_second_interrupt_nor_a_librarys_own_error_spoils_a_stop():
    result = python(TRANSLATED)
    assert (result.returncode, result.stdout, result.stderr) == (130, "cleaned up\n", "Stopped.\n")
