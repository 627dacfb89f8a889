"""Installed as a user would, from what is committed, and run outside the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.serving import STEPS, chain, shelfcast
from tests.shops import write_folder

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def environment(folder):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    return lambda *arguments: subprocess.check_output(
        [folder / "bin/python", *arguments], cwd=folder, text=True
    )


def test_it_runs_from_a_git_url_and_from_a_wheel(tmp_path):
    python, program = environment(tmp_path / "venv"), tmp_path / "venv/bin/shelfcast"
    write_folder(chain().tables(), tmp_path / "shop")

    def assert_it_runs():
        demo = shelfcast("demo", "--exit", "--steps", STEPS, program=program, cwd=tmp_path)
        assert demo.returncode == 0, demo.stderr
        assert "Stock-out risk" in demo.stdout and "SC-" in demo.stdout
        shelfcast("plan", "shop", "--out", "out", "--steps", STEPS, program=program, cwd=tmp_path, check=True)
        assert "milk" in (tmp_path / "out/report.html").read_text()
        shelfcast("odoo-addon", "addons", program=program, cwd=tmp_path, check=True)
        assert (tmp_path / "addons/shelfcast/models/echo.sql").is_file()
        shutil.rmtree(tmp_path / "addons")

    python("-m", "pip", "install", "--no-compile", f"git+{ROOT.as_uri()}")
    assert_it_runs()
    python("-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    python("-m", "pip", "install", "--no-deps", "--force-reinstall", *tmp_path.glob("shelfcast-*.whl"))
    assert_it_runs()


def test_the_client_installs_alone_and_calls_the_service(tmp_path, gateway):
    python = environment(tmp_path / "venv")
    python("-m", "pip", "install", ROOT / "clients/python")
    installed = {line.partition("==")[0] for line in python("-m", "pip", "list", "--format=freeze").split()}
    assert not installed & {"torch", "polars", "numpy", "shelfcast"}
    call = f"import shelfcast_client as c; print(len(c.Client('{gateway.address}').propose_orders()))"
    assert python("-c", call) == "3\n"
    assert list(tmp_path.glob("venv/lib/*/site-packages/shelfcast_client/py.typed"))
