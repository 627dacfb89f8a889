"""No test here needs a Docker engine. deploy/try-image.sh builds and runs the gateway's image."""

import json
import re
import subprocess
import tomllib
from pathlib import Path

import pytest

pytestmark = pytest.mark.sdk

ROOT = Path(__file__).parents[2]
PASSWORDS = {"POSTGRES_PASSWORD": "one", "GRAFANA_PASSWORD": "two"}


def compose(*files, passwords=PASSWORDS):
    chosen = [f"--file={ROOT / 'deploy' / name}" for name in ("compose.yaml", *files)]
    command = [
        ROOT / "build/sdk/bin/docker-compose",
        *chosen,
        "--env-file=/dev/null",
        "config",
        "--format=json",
    ]
    return subprocess.run(command, env=passwords, capture_output=True, text=True)


@pytest.fixture(scope="module")
def stack():
    result = compose()
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def instruction(name):
    lines = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    return re.findall(rf"^{name} (.*)", lines, re.MULTILINE)[-1]


def test_the_image_runs_without_root_and_checks_its_health():
    assert int(instruction("USER")) == 10001
    assert "CMD" in instruction("HEALTHCHECK")


def test_a_build_sees_every_package_and_no_secret():
    first, *others = (ROOT / ".dockerignore").read_text().split()
    sent = [line[1:] for line in others if line.startswith("!")]
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert first == "*" and not any(map(Path("deploy/tls").is_relative_to, sent))
    assert all(any(map(Path(package).is_relative_to, sent)) for package in wheel["packages"])


@pytest.mark.parametrize("missing", PASSWORDS)
def test_there_is_no_default_password(missing):
    result = compose(passwords=PASSWORDS | {missing: ""})
    assert result.returncode != 0 and missing in result.stderr


def test_only_the_gateway_is_published_and_grafana_on_loopback(stack):
    published = [
        (name, port.get("host_ip"), port["target"])
        for name, service in stack["services"].items()
        for port in service.get("ports", [])
    ]
    assert sorted(published) == [("gateway", None, 50051), ("grafana", "127.0.0.1", 3000)]


def test_only_the_gateway_reaches_postgres_and_can_call_triton(stack):
    services = stack["services"]
    on_its_network = {
        name for name in services if services[name]["networks"].keys() & services["postgres"]["networks"]
    }
    with_its_socket = {
        name
        for name in services
        if any(mount["source"] == "triton-socket" for mount in services[name]["volumes"])
    }
    assert on_its_network == {"gateway", "postgres"} and with_its_socket == {"gateway", "triton"}
    address = services["triton"]["command"][1]
    assert address == services["gateway"]["environment"]["SHELFCAST_TRITON"] and address.startswith("unix:")


def test_every_mounted_folder_is_there(stack):
    mounts = [mount for service in stack["services"].values() for mount in service["volumes"]]
    folders = [Path(mount["source"]) for mount in mounts if mount["type"] == "bind"]
    assert folders and all(folder.is_dir() for folder in folders)


def test_a_host_without_a_gpu_is_not_asked_for_one(stack):
    assert "gpu" in str(stack["services"]["triton"]["deploy"])
    assert stack["services"]["triton"]["build"]["args"] == {"TORCH_INDEX": ""}
    on_cpu = json.loads(compose("compose.cpu.yaml").stdout)["services"]["triton"]
    assert "deploy" not in on_cpu and "args" not in on_cpu["build"]
