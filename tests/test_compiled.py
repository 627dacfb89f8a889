import subprocess
import sys

HEAD = "from shelfcast.compiled import compiled\n"


def test_a_loop_is_compiled_again_when_one_that_it_imports_has_changed(tmp_path):
    (tmp_path / "outer.py").write_text(
        f"{HEAD}from inner import inner\n@compiled\ndef outer(): return inner()\n"
    )
    for answer in (1, 22):
        (tmp_path / "inner.py").write_text(f"{HEAD}@compiled\ndef inner(): return {answer}\n")
        command = [sys.executable, "-c", "import outer; print(outer.outer())"]
        assert int(subprocess.check_output(command, cwd=tmp_path)) == answer
