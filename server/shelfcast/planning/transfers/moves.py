"""A policy's choice as rows of `transfers.csv`."""

import numpy as np
import polars as pl

from shelfcast.planning.demand_so_far import demand_before
from shelfcast.planning.outputs import TRANSFERS
from shelfcast.planning.transfers.network import Network, TransferPolicy
from shelfcast.planning.wording import about, clause, date_of, exact


def choose_transfers(network: Network, policy: TransferPolicy) -> pl.DataFrame:
    """With the columns of TRANSFERS."""
    lines, calendar = network.lines, network.forecast.calendar
    if network.routes.is_empty():
        return TRANSFERS.to_frame()
    unit = lines["unit"].to_numpy()[network.routes["sender"].to_numpy()]
    quantity = (np.floor((policy(network) / unit).round(6)) * unit).round(6)
    moves = network.routes.with_columns(quantity=quantity).filter(pl.col("quantity") > 0)
    sent = np.bincount(moves["sender"].to_numpy(), moves["quantity"].to_numpy(), lines.height)
    if (sent > lines["movable"].to_numpy() * (1 + 1e-12) + 1e-6).any():
        raise ValueError("the transfer policy sends more than a store can spare")

    moves = moves.with_columns(from_store=lines["store"].gather(moves["sender"])).rename(
        {"unit_cost": "lane_cost"}
    )
    moves = moves.join(_receivers(network, moves), left_on="receiver", right_on="series")
    moves = moves.with_columns(
        to_store="store", due=date_of(pl.col("day"), calendar), reason=_reason(network)
    )
    return moves.select(TRANSFERS.names()).cast(TRANSFERS).sort("to_store", "from_store", "sku")


def _receivers(network: Network, moves: pl.DataFrame) -> pl.DataFrame:
    """The lines that receive, with the `total` that each gets, and its demand and deliveries until then."""
    totals = moves.group_by(series="receiver").agg(total=pl.sum("quantity"))
    lines = network.lines.join(totals, on="series")
    early = network.coming.join(lines.select("series", "gap_end"), on="series")
    early = early.filter(pl.col("day") < pl.col("gap_end")).group_by("series").agg(early=pl.sum("quantity"))
    return lines.with_columns(
        gap_demand=demand_before(network.forecast, lines, pl.col("gap_end")),
        cycle_demand=demand_before(network.forecast, lines, pl.col("cycle_end")),
    ).join(early, on="series", how="left")


def _reason(network: Network) -> pl.Expr:
    """It gives the receiver's figures alone: whoever reads it may have no right to the sender's."""
    calendar, restocked = network.forecast.calendar, pl.col("restocked")
    return pl.concat_str(
        pl.format("{} has {} in stock", "store", exact("stock")),
        clause(pl.col("early") > 0, " and {} on order", exact("early")),
        pl.lit(", for a demand of about "),
        clause(
            restocked & (pl.col("gap_end") > 0),
            "{} before an order could arrive on {}, and ",
            about("gap_demand"),
            date_of(pl.col("gap_end"), calendar),
        ),
        pl.format("{} by {}", about("cycle_demand"), date_of(pl.col("cycle_end") - 1, calendar)),
        clause(~restocked, ", with no more to be ordered in time"),
        pl.format(
            "; {} can spare {}, at {} a unit to move", "from_store", exact("quantity"), exact("lane_cost")
        ),
        clause(pl.col("total") > pl.col("quantity"), ", and {} come in all", exact("total")),
        pl.lit("."),
    )
