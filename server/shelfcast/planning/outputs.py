"""The columns of the four output tables."""

import polars as pl

QUANTILE_COLUMNS = {f"cumulative_q{percent:02}": percent / 100 for percent in (5, 25, 50, 75, 95)}
DECIMALS = 4

_TEXT, _NUMBER, _DATE = pl.String(), pl.Float64(), pl.Date()

FORECAST = pl.Schema(
    {"store": _TEXT, "sku": _TEXT, "date": _DATE}
    | dict.fromkeys(["demand", *QUANTILE_COLUMNS, "residual_stock", "stockout_risk"], _NUMBER)
    | {"model": _TEXT}
)
ORDERS = pl.Schema(
    {
        "store": _TEXT,
        "sku": _TEXT,
        "supplier": _TEXT,
        "quantity": _NUMBER,
        "packs": _NUMBER,
        "unit_cost": _NUMBER,
        "due": _DATE,
        "reason": _TEXT,
    }
)
TRANSFERS = pl.Schema(
    {"from_store": _TEXT, "to_store": _TEXT, "sku": _TEXT, "quantity": _NUMBER, "due": _DATE, "reason": _TEXT}
)
ALERTS = pl.Schema(dict.fromkeys(["store", "sku", "kind", "message"], _TEXT))

OUTPUTS = {"forecast": FORECAST, "orders": ORDERS, "transfers": TRANSFERS, "alerts": ALERTS}
