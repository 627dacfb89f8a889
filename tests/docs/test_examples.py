"""Every shell, Python and SQL example of the manual is run, page by page and in order.

A page starts in a folder with `shop`, its `model`, and the pictures that the examples name. A service has
`shop` loaded, and Python examples find a `client` of it. SQL runs in the small ERP of `tests/guide.py`.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

from shelfcast.cli.running import running
from shelfcast.service.clock import Clock
from shelfcast.service.service import Settings
from shelfcast.settings import Places, Recipe
from shelfcast.tables.folder import read_folder
from shelfcast.vision.images import encode
from shelfcast_client import Client
from tests.docs.pages import PAGES, blocks
from tests.filming import aisle, shot, sky, write_video
from tests.guide import erp_tables
from tests.serving import shelfcast

pytestmark = pytest.mark.slow


def examples(page):
    return [block for block in blocks(page) if block.language in ("sh", "python", "sql") and not block.excuse]


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    shelfcast("demo", "--write", "shop", cwd=folder, check=True)
    shelfcast("train", "shop", "--out", "model", "--steps", 2, cwd=folder, check=True)
    files = {"aisle-1.jpg": shot(2), "morning.jpg": shot(0), "noon.png": encode(sky(200, 0), "PNG")}
    files["frames/heads.csv"] = b"image,x,y\n" + b"".join(b"%d.jpg,10,26\n" % number for number in range(4))
    for number in range(4):
        files[f"frames/{number}.jpg"] = shot(1)
        files[f"roof-frames/good/{number}.jpg"] = encode(sky((90, 150, 230), number))
        files[f"roof-frames/bad/{number}.jpg"] = encode(sky(90, number))
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    write_video(folder / "monday.mp4", [aisle(1)] * 2)

    (program := folder / "bin/shelfcast").parent.mkdir()
    program.write_text(f"#!{sys.executable}\n{Path(__file__).with_name('hurried.py').read_text()}")
    program.chmod(0o755)
    return folder


@pytest.fixture(scope="module")
def address(start, triton, new_database):
    places = Places(port=0, database=new_database(), triton=triton.address)
    with running(places, Settings(Clock(), recipe=Recipe(steps=2)), read_folder(start / "shop")) as service:
        yield service.address


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples_run(page, start, address, new_database, tmp_path, monkeypatch):
    writes_its_own = any("--write shop" in block.code for block in examples(page))
    shutil.copytree(
        start, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns(*["shop"] * writes_its_own)
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{Path(sys.executable).parent}:{os.environ['PATH']}")
    monkeypatch.setenv("SHELFCAST_SERVER", address)
    ours = {
        "127.0.0.1:50051": address,
        "/var/lib/": f"{tmp_path}/",
        "--metrics-port 9464": "--metrics-port 0",
    }
    with Client(address) as client, psycopg.connect(new_database(), autocommit=True) as erp:
        erp_tables(erp)
        names = {}
        for block in examples(page):
            code = block.code
            for theirs, own in ours.items():
                code = code.replace(theirs, own)
            if block.language == "sql":
                erp.execute(code)
            elif block.language == "python":
                names["client"] = client  # an example may have closed its own
                exec(compile(code, block.place, "exec"), names)
            else:
                shell = ["bash", "-euo", "pipefail", "-c", code]
                result = subprocess.run(shell, capture_output=True, text=True, timeout=900)
                assert result.returncode == 0, f"{block.place}\n{result.stderr}"
                assert '"error"' not in result.stdout, f"{block.place} asks for an unknown series"
