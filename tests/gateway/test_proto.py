import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_committed_stubs_are_what_make_proto_generates(tmp_path):
    settings = [f"STUBS={tmp_path}", f"BIN={Path(sys.executable).parent}"]
    subprocess.run(["make", "--old-file=install", "proto", *settings], cwd=ROOT, check=True)
    fresh, committed = (
        {path.name: path.read_text() for path in (folder / "shelfcast_client/v1").glob("*_pb2*")}
        for folder in (tmp_path, ROOT / "clients/python")
    )
    assert fresh and fresh == committed


def test_every_field_and_call_has_a_comment():
    text = "".join(path.read_text() for path in ROOT.glob("proto/**/*.proto"))
    lines_before = re.findall(r"^(.*)\n(?=.*(?: = \d+;| rpc ))", text, re.MULTILINE)
    assert len(lines_before) > 50 and all(line.lstrip().startswith("//") for line in lines_before)
