"""What a buyer asks of the service, and retraining."""

import itertools

import polars as pl

from benchmarks.speed.table import CLI, CLIENT, GRPC
from shelfcast_client import Rows
from shelfcast_client.v1 import replenishment_pb2 as replenishment
from shelfcast_client.v1.forecast_pb2 import ListAtRiskRequest
from shelfcast_client.v1.model_pb2 import TrainRequest

PAGE = 5000


def orders(session):
    rpc, client, stock = session.rpc, session.client, session.chain.frames["stock"]
    stores, turns = [stock["store"][0]], itertools.count(1)

    def recount(interface=CLIENT):
        shelves = stock.filter(store=stores[0]).with_columns(on_hand=next(turns))
        return session.push(Rows("stock", shelves), interface)

    def after_a_recount():
        recount()()

    session.slow("Push a store's stock", {each: lambda each=each: recount(each)() for each in (GRPC, CLIENT)})
    risks = {GRPC: lambda: rpc.ListAtRisk(ListAtRiskRequest()), CLIENT: lambda: client.at_risk(limit=100)}
    session.quick("List the 100 worst risks", risks)
    request = replenishment.ProposeOrdersRequest(stores=stores, page_size=PAGE)
    proposal = {GRPC: lambda: rpc.ProposeOrders(request), CLIENT: lambda: client.propose_orders(stores)}
    session.slow("Propose a store's orders, first after a change", proposal, after_a_recount)
    session.quick("Propose a store's orders again", proposal)
    drafts = {
        GRPC: lambda: rpc.DraftOrders(replenishment.DraftOrdersRequest(force=True)),
        CLIENT: lambda: client.draft_orders(force=True),
    }
    session.slow("Draft every store's orders, after a change", drafts, after_a_recount)

    if "lanes" not in session.chain.frames:
        names = stock["store"].unique().sort()
        ring = pl.DataFrame({"from_store": names, "to_store": names.shift(1, fill_value=names[-1])})
        if len(names) < 2:
            return
        session.push(Rows("lanes", ring.with_columns(days=1, unit_cost=0.1)))()
    transfers = {
        GRPC: lambda: rpc.ProposeTransfers(replenishment.ProposeTransfersRequest(page_size=PAGE)),
        CLIENT: client.propose_transfers,
    }
    session.slow("Propose transfers, first after a change", transfers, after_a_recount)


def report(session):
    out = session.chain.scratch / "exported"
    out.mkdir()
    exports = {
        CLI: lambda: session.command("plan", "--out", out),
        GRPC: lambda: sum(1 for _ in session.rpc.ExportPlan(replenishment.ExportPlanRequest())),
        CLIENT: lambda: session.client.export_plan(out),
    }
    session.slow("Export the plan and its report", exports)


def retrain(session):
    trainings = {
        GRPC: lambda: session.rpc.Train(TrainRequest()),
        CLIENT: session.client.train,
        CLI: lambda: session.command("model", "train"),
    }
    session.slow("Retrain, with the trial", trainings)
