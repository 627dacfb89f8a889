import shutil
import subprocess

import pytest

from tests.sdk.conftest import CLIENTS

pytestmark = pytest.mark.sdk

PROGRAM = """
import { DemandClass } from "shelfcast-client/v1/analysis_pb";
import { ReplenishmentService } from "shelfcast-client/v1/replenishment_pb";

const unknown: DemandClass = DemandClass.UNSPECIFIED;
console.log(ReplenishmentService.typeName, String(unknown));
"""


def test_the_packed_typescript_client_compiles_and_runs_in_another_project(tmp_path):
    """Node strips no types under node_modules, so the package must hold JavaScript."""
    source, project = tmp_path / "source", tmp_path / "project"
    shutil.copytree(
        CLIENTS / "typescript", source, ignore=shutil.ignore_patterns("node_modules", "dist", "*.tgz")
    )
    (source / "node_modules").symlink_to(CLIENTS / "typescript/node_modules")
    subprocess.run(["npm", "pack", "--silent"], cwd=source, check=True)
    [package] = source.glob("*.tgz")

    project.mkdir()
    (project / "package.json").write_text('{"type": "module"}')
    (project / "main.ts").write_text(PROGRAM)
    subprocess.run(["npm", "install", "--no-audit", "--no-fund", package], cwd=project, check=True)
    tsc = [source / "node_modules/.bin/tsc", "--noEmit", "--module", "nodenext", "main.ts"]
    subprocess.run(tsc, cwd=project, check=True)
    printed = subprocess.check_output(["node", "main.ts"], cwd=project, text=True)
    assert printed == "shelfcast.v1.ReplenishmentService 0\n"
