"""Generates code from proto/ with buf.  Usage: generate.py TEMPLATE..."""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]

# Each template's files. One that it no longer generates is deleted.
OUTPUTS = {
    "buf.gen.python.yaml": ["clients/python/shelfcast_client/v1/*_pb2*", "docs/api-reference.md"],
    "buf.gen.yaml": [
        "clients/csharp/Shelfcast.Client/*.cs",
        "clients/go/shelfcastv1/*",
        "clients/java/src/main/java/shelfcast/v1/*",
        "clients/typescript/src/shelfcast/v1/*",
    ],
}

# Debian's protoc must come before conda's, whose Java needs a newer runtime than grpc-java brings.
_PLUGINS = [
    Path(sys.executable).parent,
    "/usr/bin",
    ROOT / "build/sdk/bin",
    ROOT / "clients/typescript/node_modules/.bin",
    os.environ["PATH"],
]


def generated(template: str) -> dict[Path, str]:
    """The text of each file that the template gives."""
    environment = os.environ | {
        "PATH": os.pathsep.join(map(str, _PLUGINS)),
        "PYTHONPATH": str(Path(__file__).resolve().parent),
    }
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "clients/python").mkdir(parents=True)
        command = ["buf", "generate", str(ROOT), "--template", str(ROOT / template)]
        subprocess.run(command, cwd=folder, env=environment, check=True)
        files = {path.relative_to(folder): path.read_text() for path in folder.rglob("*") if path.is_file()}
    return dict(_in_client_package(path, text) for path, text in files.items())


def committed(template: str) -> dict[Path, str]:
    paths = (path for pattern in OUTPUTS[template] for path in ROOT.glob(pattern))
    return {path.relative_to(ROOT): path.read_text() for path in paths}


def stale(template: str) -> list[str]:
    """The files that are out of date, missing or left over."""
    return sorted({str(path) for path, _ in generated(template).items() ^ committed(template).items()})


def write(template: str) -> None:
    files = generated(template)
    for path in committed(template).keys() - files.keys():
        (ROOT / path).unlink()
    for path, text in files.items():
        (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / path).write_text(text)


def _in_client_package(path: Path, text: str) -> tuple[Path, str]:
    """protoc names a Python module after its .proto's path, and the package `shelfcast` is the server."""
    if not path.is_relative_to("clients/python"):
        return path, text
    moved = re.sub(r"\bshelfcast(?=\.v1( import |\.\w+_pb2\b))", "shelfcast_client", text)
    return Path("clients/python/shelfcast_client/v1", path.name), moved


if __name__ == "__main__":
    for each in sys.argv[1:]:
        write(each)
