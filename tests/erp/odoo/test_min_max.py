import numpy as np
import polars as pl

from benchmarks.odoo_half_year import SCHEDULER_ORDERS
from tests.erp.odoo.looks import DAY


def test_the_rule_that_the_benchmark_replays_orders_what_odoos_scheduler_orders(odoo, vendor):
    rng, store = np.random.default_rng(0), odoo.add_store()
    on_hand, on_order, minimum = rng.integers(0, 15, 12), rng.choice([0, 0, 7], 12), rng.integers(5, 25, 12)
    minimum[0], minimum[1] = on_hand[0] + on_order[0], on_hand[1] + on_order[1] + 1
    cases = pl.DataFrame({"on_hand": on_hand, "on_order": on_order, "minimum": minimum}).with_columns(
        maximum=minimum + rng.choice([0, 9, 30], 12),
        step=rng.choice([1, 12], 12),
        sku=pl.Series([odoo.add_item() for _ in range(12)]),
    )
    earlier = odoo.add_supplier()
    for case in cases.iter_rows(named=True):
        sku = case["sku"]
        odoo.offer(sku, vendor, 1, unit="dozen" if case["step"] == 12 else "piece")
        odoo.count(store, sku, case["on_hand"])
        if case["on_order"]:
            odoo.confirm(odoo.draft(store, earlier, sku, case["on_order"], DAY))
        odoo.add_rule(store, sku, case["minimum"], case["maximum"])

    odoo.run_scheduler()

    lines = [line for each in odoo.documents(store) if each.source == vendor for line in each.lines]
    ordered = {line.sku: line.quantity * (12 if line.unit == "dozen" else 1) for line in lines}
    replayed = cases.select("sku", quantity=SCHEDULER_ORDERS).filter(pl.col("quantity") > 0)
    assert ordered == dict(replayed.rows())
    assert 3 < len(ordered) < 12
