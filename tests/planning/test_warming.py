import subprocess
import sys

SCRIPT = """
from numba.core.event import install_recorder
from shelfcast.periods import Period
from shelfcast.planning.warming import warm_up
from tests.planning.test_plan import mixed_shop

warm_up()
with install_recorder("numba:compiler_lock") as waits:
    mixed_shop(Period.WEEK).plan()
assert not waits.buffer, "a loop was compiled or loaded"
"""


def test_after_warming_up_a_plan_compiles_nothing(request):
    assert subprocess.run([sys.executable, "-c", SCRIPT], cwd=request.config.rootpath).returncode == 0
