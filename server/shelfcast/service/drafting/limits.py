"""What is too large, or too doubtful, to draft without a person's word."""

from dataclasses import dataclass

import polars as pl

from shelfcast.planning.wording import exact
from shelfcast.service.drafting.options import DraftingOptions
from shelfcast.storage.drafting.drafts import PARTIES
from shelfcast.tables.links import supplier_rows, warehouses
from shelfcast.tables.schema import Tables

_VALUE = (pl.col("quantity") * pl.col("unit_cost")).sum()


@dataclass(frozen=True)
class Held:
    store: str
    message: str
    source: str = ""  # empty for a whole store
    sku: str = ""  # empty for a whole order


@dataclass(frozen=True)
class Limited:
    lines: pl.DataFrame
    held: list[Held]
    spared: frozenset[tuple[str, ...]] = frozenset()  # the PARTIES whose present draft stays as it is


def within_limits(lines: pl.DataFrame, drafted: pl.DataFrame, options: DraftingOptions) -> Limited:
    """`lines` have their `inputs`. What is `drafted` already has been allowed, so as much may stay."""
    line = [*PARTIES, "sku"]
    lines = lines.join(drafted.select(*line, allowed="quantity"), on=line, how="left", maintain_order="left")
    most = pl.max_horizontal(_explained() * options.max_order_growth, "allowed")
    # With no sales there is no history to measure by, and the value limit stands alone.
    too_many = (pl.col("quantity") > most) & _input("sales").struct.field("best_week").is_not_null()
    text = "{} is more than {} times the {} that its best week of sales explains."
    message = pl.format(text, exact("quantity"), pl.lit(f"{options.max_order_growth:g}"), exact("explained"))
    large = lines.filter(too_many).with_columns(explained=_explained().round(1))
    held = [
        Held(*row) for row in large.select("store", message.alias("message"), "supplier", "sku").iter_rows()
    ]

    lines = lines.filter(~too_many).drop("allowed")
    values = lines.filter(kind="purchase").group_by(PARTIES, maintain_order=True).agg(value=_VALUE)
    allowed = drafted.group_by(PARTIES).agg(allowed=_VALUE)
    dear = values.join(allowed, on=PARTIES, how="left", maintain_order="left").filter(
        pl.col("value") > pl.max_horizontal(pl.col("allowed") + 0.005, pl.lit(options.max_order_value))
    )
    held += [
        Held(
            store,
            f"The order is worth {value:,.2f}, and the limit is {options.max_order_value:,.2f}.",
            source,
        )
        for store, source, value in dear.select("store", "supplier", "value").iter_rows()
    ]
    return Limited(lines.join(dear, on=PARTIES, how="anti"), held, frozenset(dear.select(PARTIES).rows()))


def with_stale_warehouses(stale: dict[str, str], tables: Tables) -> dict[str, str]:
    """A warehouse buys for its stores, so it is as `stale` as all of them."""
    if not stale or (names := warehouses(tables)).is_empty():
        return dict(stale)
    supplied = supplier_rows(tables).filter(pl.col("supplier").is_in(names.implode()))
    stores = supplied.group_by("supplier").agg(pl.col("store").unique()).rows()
    held = dict(stale)
    while more := [name for name, own in stores if name not in held and held.keys() >= set(own)]:
        held |= dict.fromkeys(more, "The sales of all the stores that it supplies have stopped.")
    return held


def _explained() -> pl.Expr:
    """The best week's rate over the lead time and a review, or the least that can be bought."""

    def largest(rows: str, column: str) -> pl.Expr:
        return _input(rows).list.eval(pl.element().struct.field(column)).list.max().fill_null(0)

    days = (largest("suppliers", "lead_time_days") + largest("suppliers", "review_days")).clip(7)
    wanted = _input("stock").struct.field("min_stock") + largest("overrides", "extra")
    least = (largest("suppliers", column) for column in ("moq", "pack_size", "from_quantity"))
    return pl.max_horizontal(_input("sales").struct.field("best_week") * days / 7 + wanted, *least)


def _input(name: str) -> pl.Expr:
    return pl.col("inputs").struct.field(name)
