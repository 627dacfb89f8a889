"""Python environments apart from ours: the ERPs', the benchmarks' peers' and the client's own."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path


def pins(*files: Path) -> list[str]:
    lines = (line for file in files for line in file.read_text().splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def python_environment(folder: Path, requirements: Sequence[str], python: str | None = None) -> Path:
    """The `bin` of `folder`, which is made anew whenever it was made from something else.

    `python` is a version to take from conda-forge, in place of the one that is running.
    """
    stamp, wanted = folder / "installed.txt", "\n".join([python or sys.version, *requirements])
    if stamp.exists() and stamp.read_text() == wanted:
        return folder / "bin"
    if python and not shutil.which("micromamba"):
        sys.exit(f"{folder} needs Python {python} from conda-forge. Put micromamba on PATH.")
    print(f"Installing {folder}", file=sys.stderr)
    if folder.exists():
        shutil.rmtree(folder)
    if python:
        packages = ["--override-channels", "--channel", "conda-forge", f"python={python}", "pip"]
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(folder), *packages]
    else:
        create = [sys.executable, "-m", "venv", str(folder)]
    # Without -I, pip would count what PYTHONPATH and the user's own packages hold as installed.
    install = [
        str(folder / "bin/python"),
        "-I",
        "-m",
        "pip",
        "install",
        "--quiet",
        "--root-user-action=ignore",
    ]
    for command in (create, [*install, *requirements]):
        subprocess.run(command, stdout=sys.stderr, check=True)
    stamp.write_text(wanted)
    return folder / "bin"
