"""Times every feature through every interface, beside the peers, and prints one table."""

import argparse
import os
import platform
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.speed import buying, commands
from benchmarks.speed.chains import SIMULATED, copied, open_chain
from benchmarks.speed.devices import models
from benchmarks.speed.erp import sync
from benchmarks.speed.frames import frames
from benchmarks.speed.gateways import follow
from benchmarks.speed.predictions import predictions
from benchmarks.speed.rivals import rivals
from benchmarks.speed.session import session
from benchmarks.speed.table import CLI, Table, Timing, at_most

SERVED = ("predict", "frames", "report", "gateways", "orders", "retrain", "restart")
PARTS = ("start-up", "models", "plan", *SERVED, "sync")


def options():
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    add = parser.add_argument
    add(
        "chains", nargs="*", default=["small", "large"], help=f"{', '.join(SIMULATED)}, FOLDER or FOLDER@DATE"
    )
    add("--only", nargs="*", choices=PARTS, default=PARTS, metavar="PART", help=", ".join(PARTS))
    add("--skip", nargs="+", choices=PARTS, default=(), metavar="PART")
    add("--tenfold", action="store_true", help="also `plan` and `serve` on ten copies of the last chain")
    add("--peer", metavar="COMMAND", help="in place of mlforecast; it may hold {folder}, {as_of} and {out}")
    add("--steps", type=int, help="training steps, for a quick trial of the benchmark itself")
    add("--thorough", action="store_true", help="time slow work through every interface, not only the first")
    chosen = parser.parse_args()
    chosen.parts = set(chosen.only) - set(chosen.skip)
    chosen.recipe = ["--steps", chosen.steps] if chosen.steps else []
    return chosen


def on_a_service(table, chain, chosen, peers, first):
    """Gives the timing of its first start."""
    parts, how = chosen.parts, (table, chain, [chain.folder], chosen.recipe, chosen.thorough)
    with session(*how) as served:
        start = Timing.of(served.server.start)
        table.add("Start `serve` on a folder: load and train", chain.size, {CLI: start})
        steps = {
            "predict": lambda: predictions(served, peers),
            "frames": lambda: first and frames(served),
            "report": lambda: buying.report(served),
            "gateways": lambda: follow(served, chosen.recipe),
            "orders": lambda: buying.orders(served),
            "retrain": lambda: buying.retrain(served),
        }
        for part, step in steps.items():
            if part in parts:
                step()
    if "restart" in parts:
        with session(*how) as served:
            again = Timing.of(served.server.start)
        table.add("Restart `serve`", chain.size, {CLI: again}, targets=[at_most(again.median, 15, "s")])
    return start


def on_a_chain(table, chain, chosen, peers, first, tenfold):
    parts, recipe = chosen.parts, chosen.recipe
    planned = commands.plans(table, chain, recipe, chosen.peer) if "plan" in parts else None
    served = on_a_service(table, chain, chosen, peers, first) if tenfold or parts & set(SERVED) else None
    if "sync" in parts:
        sync(table, chain, recipe, chosen.thorough)
    if tenfold:
        copies = copied(chain, 10)
        commands.tenfold(
            table, "`plan`", copies, planned or commands.plan(chain, recipe), commands.plan(copies, recipe)
        )
        with session(table, copies, [copies.folder], recipe) as ten:
            commands.tenfold(table, "Start `serve`", copies, served, Timing.of(ten.server.start))


def main():
    chosen, table = options(), Table()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="shelfcast-bench-")))
        if "start-up" in chosen.parts:
            commands.start_up(table)
        if "models" in chosen.parts:
            models(table)
        if chosen.tenfold or chosen.parts - {"start-up", "models"}:
            commands.warm_up(scratch / "warm-up")
        peers = stack.enter_context(rivals(scratch)) if "predict" in chosen.parts else None
        for number, given in enumerate(chosen.chains, 1):
            tenfold = chosen.tenfold and number == len(chosen.chains)
            on_a_chain(table, open_chain(given, scratch / str(number)), chosen, peers, number == 1, tenfold)
    memory = psutil.virtual_memory().total / 2**30
    cores = len(os.sched_getaffinity(0))
    print(f"{table}\n\n{cores} cores, {memory:.0f} GiB, Python {platform.python_version()}")


if __name__ == "__main__":
    main()
