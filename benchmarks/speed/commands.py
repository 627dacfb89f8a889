"""The commands that need no service."""

import shlex
import sys

from benchmarks.common import AS_OF, filled_tables, write_tables
from benchmarks.processes import PEERS, SHELFCAST, peer_environment, run
from benchmarks.speed.chains import SIMULATED
from benchmarks.speed.table import CLI, CLIENT, Timing, at_most
from shelfcast.simulation import simulate_chain, with_lanes

GIB = 2**30


def start_up(table):
    for work, interface, command in (
        ("`shelfcast --help`", CLI, [SHELFCAST, "--help"]),
        ("Import the client", CLIENT, [sys.executable, "-c", "from shelfcast_client import Client"]),
    ):
        timing = Timing([run(*command).seconds for _ in range(5)])
        table.add(work, "", {interface: timing}, targets=[at_most(timing.median, 0.3, "s")])


def warm_up(scratch):
    """A first run compiles its loops, and keeps them on disk."""
    chain = with_lanes(simulate_chain(AS_OF, 0, *SIMULATED["tiny"]))
    folder = write_tables(filled_tables(chain.tables), scratch / "input")
    run(SHELFCAST, "plan", folder, "--as-of", AS_OF, "--steps", 1, "--out", scratch / "plan")


def on_folder(command, chain, *more):
    return Timing.of(run(SHELFCAST, command, chain.folder, "--as-of", chain.as_of, *more))


def plan(chain, recipe):
    return on_folder("plan", chain, "--out", chain.scratch / "plan", *recipe)


def plans(table, chain, recipe, peer_command):
    """Gives the timing of `plan` with its training."""
    model, theirs = chain.scratch / "model", chain.scratch / "peer"
    table.add("Read and check a folder", chain.size, {CLI: on_folder("check", chain)})
    table.add("Train", chain.size, {CLI: on_folder("train", chain, "--out", model, *recipe)})
    whole = plan(chain, recipe)
    saved = on_folder("plan", chain, "--out", chain.scratch / "from model", "--trained", model)
    if peer_command:
        places = {"folder": chain.folder, "as_of": chain.as_of, "out": theirs}
        name, command = "peer", [word.format(**places) for word in shlex.split(peer_command)]
    else:
        python = peer_environment("mlforecast") / "python"
        name, command = "mlforecast", [python, PEERS / "plan.py", chain.folder, chain.as_of, theirs]
    peer = Timing.of(run(*command))
    targets = [
        at_most(whole.median / peer.median, 0.5, "of its time"),
        at_most(whole.peak_bytes / GIB, 4, "GiB"),
    ]
    if chain.demand is not None:
        targets.append(at_most(chain.wape(chain.scratch / "plan"), chain.wape(theirs), "WAPE"))
    table.add("`plan`, with training and report", chain.size, {CLI: whole}, {name: peer}, targets)
    target = at_most(saved.median / peer.median, 0.25, "of its time")
    table.add("`plan --trained`", chain.size, {CLI: saved}, {name: peer}, [target])
    return whole


def tenfold(table, work, copies, one, ten):
    targets = [
        at_most(ten.median / one.median, 11, "times the time"),
        at_most(ten.peak_bytes / GIB, 12, "GiB"),
    ]
    table.add(f"{work}, ten copies of the chain", copies.size, {CLI: ten}, {"one copy": one}, targets)
