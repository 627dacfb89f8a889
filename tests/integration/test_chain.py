from dataclasses import replace

import polars as pl
import pytest

from shelfcast.chain_options import ChainOptions, TransferChoice
from tests.planning.chains import coast
from tests.serving import STEPS, chain, one, refused, shelfcast
from tests.shops import AS_OF, write_folder

DEPOT = ("depot", "rice")


@pytest.fixture(scope="module")
def tables():
    """A northern depot supplies rice to both stores, and the north has tea to spare."""
    shop = chain()
    shop.item(store="south", sku="rice", on_hand=20)
    shop.item(store="depot", sku="rice", sales=[], on_hand=2000)
    shop.item(store="south", sku="007", sales=[2] * 56, on_hand=0)
    shop.item(store="far", sku="milk")
    for store in ("north", "south"):
        shop.add("suppliers", sku="rice", store=store, supplier="depot", lead_time_days=2)
    for store, region in {"north": "N", "depot": "N", "south": "S", "far": "F"}.items():
        shop.add("stores", store=store, region=region)
    return shop.add("lanes", from_store="north", to_store="south", days=1, unit_cost=0.05).tables()


def test_a_warehouses_stock_falls_by_its_stores_orders_and_surplus_is_moved(serve, tables, tmp_path):
    client = serve(tables=tables).client
    shipped = sum(line.quantity for line in client.propose_orders() if line.supplier == "depot")
    left = one(client, DEPOT).residual_stock
    assert shipped > 50 and left[0] == left[6] == 2000 - shipped > left[7]
    assert one(client, DEPOT, 60).residual_stock[:28] == left

    [move] = [line for line in client.propose_transfers(["south"]) if line.sku == "007"]
    assert move.from_store == "north" and move.quantity >= 18 and not client.propose_transfers(["north"])
    assert "007" not in {line.sku for line in client.propose_orders()}
    client.export_plan(tmp_path)
    written = pl.read_csv(tmp_path / "transfers.csv", infer_schema=False).filter(sku="007")
    assert float(written["quantity"].item()) == move.quantity


@pytest.mark.slow
def test_a_regions_gateway_answers_for_its_own_stores_and_may_move_nothing(serve, new_database, tables):
    gateway = serve(new_database(), tables=tables, chain=ChainOptions("S", TransferChoice.NONE))
    client = gateway.client
    assert {line.store for line in client.propose_orders()} == {"south"} and not client.propose_transfers()
    assert {each.store for each in client.at_risk(28)} == {"south"}
    assert one(client, DEPOT).error.endswith("in the region 'S'")
    assert set(gateway.service.answers.current().tables.sales["store"]) == {"north", "south"}
    with refused("INVALID_ARGUMENT", "'north' is not a store in stock in the region 'S'"):
        client.propose_orders(["north"])


@pytest.mark.slow
def test_a_regions_gateway_reports_a_warehouse_that_nobody_buys_for(
    serve, new_database, tables, tmp_path, caplog
):
    tables = replace(tables, stores=tables.stores.filter(pl.col("store") != "depot"))
    serve(new_database(), tables=tables, chain=ChainOptions("S", TransferChoice.NONE)).client.export_plan(
        tmp_path
    )
    alerts = pl.read_csv(tmp_path / "alerts.csv").filter(kind="warehouse_region")
    assert alerts["store"].to_list() == ["south"] and "from depot, which has no region" in caplog.text


@pytest.mark.slow
def test_plan_and_serve_can_leave_the_transfers_to_the_agent(serve, new_database, tmp_path):
    """The solver would send from the larger pile too, where demand is not low."""
    tables = coast({"quiet": 60, "middling": 900, "busy": 0, "busier": 900}).tables()
    write_folder(tables, tmp_path / "shop")
    options = "--as-of", AS_OF, "--steps", STEPS, "--transfers", "sarsa"
    done = shelfcast("plan", tmp_path / "shop", "--out", tmp_path / "out", *options)
    assert done.returncode == 0, done.stderr
    planned = pl.read_csv(tmp_path / "out/transfers.csv")["from_store", "to_store"].rows()
    client = serve(new_database(), tables=tables, chain=ChainOptions(transfers=TransferChoice.SARSA)).client
    served = [(line.from_store, line.to_store) for line in client.propose_transfers()]
    assert planned == served == [("quiet", "busy")]
