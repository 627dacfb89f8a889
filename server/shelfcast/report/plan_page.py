"""What goes into a plan's `report.html`. The scripts in `assets` lay it out."""

from pathlib import Path

import polars as pl

from shelfcast.periods import Calendar
from shelfcast.planning.plan import Plan
from shelfcast.report import curves
from shelfcast.report.page import packed, write_page
from shelfcast.report.shelf import BLOCK, Shelves, moves_of
from shelfcast.report.stakes import URGENT, priced_lines, with_stakes
from shelfcast.tables.schema import Tables
from shelfcast.tables.series import SERIES_KEY

MOST_CHARTED = 100_000  # series with charts and reasons, by rank. The lists are always whole.
_SCRIPTS = ("series.js", "views.js", "charts.js", "item.js", "plan.js")


def write_plan_page(plan: Plan, tables: Tables, path: Path) -> None:
    series = priced_lines(plan, tables)
    moves = moves_of(plan, tables, series)
    shelves = Shelves(plan, series, moves)

    def numbered(rows: pl.DataFrame) -> pl.DataFrame:
        keys = series.select(*SERIES_KEY, "series")
        rows = rows.with_columns(pl.col(SERIES_KEY).cast(pl.String))
        return rows.join(keys, on=SERIES_KEY, how="left", maintain_order="left")

    orders, alerts = numbered(plan.orders), numbered(plan.alerts)
    transfers = numbered(plan.transfers.rename({"to_store": "store"}))
    series = with_stakes(series, shelves, moves, alerts).with_columns(charted=pl.col("rank") < MOST_CHARTED)

    stores = _distinct(series["store"], alerts["store"], transfers["from_store"])
    skus, suppliers = (
        _distinct(series["sku"], alerts["sku"]),
        _distinct(series["supplier"], orders["supplier"]),
    )
    items = skus.to_frame("sku").join(tables.items, on="sku", how="left", maintain_order="left")
    store, item, supplier = _place("store", stores), _place("sku", skus), _place("supplier", suppliers)
    lists = {
        "series": series.select(
            store,
            item,
            supplier,
            *("rank", "until", "order_day", "runs_out", "runs_out_after"),
            pl.col("available", "inherited", "lost", "lost_after").round(3),
            pl.col("worth").round(4),
            pl.col("today", "supplies", "charted").cast(pl.Int8),
            pl.col("alert").to_physical(),
            priced=pl.col("price").is_not_null().cast(pl.Int8),
            retired=(~pl.col("active") | pl.col("replaced")).cast(pl.Int8),
            start=(pl.col("as_of") - pl.col("as_of").min()).dt.total_days(),
        ),
        "orders": orders.select("series", store, item, supplier, "quantity", "packs", "unit_cost", "due"),
        "transfers": transfers.select("series", store, item, _place("from_store", stores), "quantity", "due"),
        "alerts": alerts.select("series", store, item, "kind", "message"),
        "moves": moves,
    }
    reasons = {
        f"{name}-why": rows.select(pl.when(series["charted"].gather(rows["series"])).then("reason"))
        for name, rows in {"orders": orders, "transfers": transfers}.items()
    }
    calendar = Calendar(series.select(pl.min("as_of")).item(), plan.period)
    past = curves.past_periods(tables.sales, calendar)
    ahead = min(shelves.horizon, curves.MOST_PERIODS_AHEAD)
    facts = {
        "asOf": calendar.as_of,
        "periodDays": plan.period.days,
        "horizon": shelves.horizon,
        "block": BLOCK,
        "mostCharted": MOST_CHARTED,
        "finestPower": curves.FINEST_POWER,
        "curves": dict.fromkeys(curves.PAST_CURVES, past) | dict.fromkeys(curves.FUTURE_CURVES, ahead),
        "urgent": URGENT,
        "stores": stores.to_list(),
        "suppliers": suppliers.to_list(),
        "warehouses": suppliers.is_in(tables.stock["store"].unique().implode()).arg_true().to_list(),
        "items": items.select("sku", "name", "category").to_dict(as_series=False),
    }
    details = packed(reasons) | curves.packed_curves(shelves, series, tables, past)
    write_page(path, "plan.html", _SCRIPTS, facts, packed(lists), details)


def _distinct(*columns: pl.Series) -> pl.Series:
    return pl.concat([column.cast(pl.String) for column in columns]).drop_nulls().unique().sort()


def _place(column: str, among: pl.Series) -> pl.Expr:
    return pl.col(column).cast(pl.String).cast(pl.Enum(among)).to_physical()
