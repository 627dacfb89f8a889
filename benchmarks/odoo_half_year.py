"""A simulated half year in one chain: shelfcast beside Odoo's min/max reordering rules.

The rule is replayed here for speed. tests/erp/odoo/test_min_max.py holds it to Odoo's own scheduler.
Run: python -m benchmarks.odoo_half_year [--seeds N...] [--steps N]
"""

import argparse
from dataclasses import replace

import polars as pl

from benchmarks.common import AS_OF
from shelfcast.backtest.baselines import min_max_levels
from shelfcast.backtest.contender import trained_before
from shelfcast.backtest.outcome import outcome_by_series, score_outcome
from shelfcast.backtest.replay import planned_from, replay
from shelfcast.backtest.scope import choose_scope
from shelfcast.periods import Calendar
from shelfcast.planning.lines import in_steps
from shelfcast.planning.wording import date_of
from shelfcast.simulation import simulate_chain

WEEKS = 26

_POSITION = pl.col("on_hand") + pl.col("on_order")
SCHEDULER_ORDERS = (
    pl.when(pl.col("minimum") > _POSITION)
    .then(in_steps(pl.max_horizontal("minimum", "maximum") - _POSITION))
    .otherwise(0.0)
)


class Rules:
    """A buyer works out the levels every `revised_days`, and confirms on each vendor's order days."""

    def __init__(self, revised_days, always_top_up=False):
        self._revised_days, self._always_top_up = revised_days, always_top_up
        self._levels = self._revised = None

    def __call__(self, tables, calendar):
        lines = min_max_levels(tables, calendar)
        if not self._revised or (calendar.as_of - self._revised).days >= self._revised_days:
            self._levels, self._revised = self._worked_out(tables, calendar), calendar.as_of
        lines = lines.with_columns(self._levels).with_columns(quantity=SCHEDULER_ORDERS)
        # Odoo does not enforce a vendor's minimum, so the buyer does.
        return lines.filter("orderable", pl.col("quantity") > 0).select(
            "store",
            "sku",
            pl.max_horizontal("quantity", "smallest"),
            due=date_of(pl.col("due_day"), calendar),
        )

    def _worked_out(self, tables, calendar):
        levels = min_max_levels(tables, calendar)
        return levels.select("maximum", minimum="maximum" if self._always_top_up else "minimum")


def half_year(seed, steps):
    chain = simulate_chain(AS_OF, seed)
    unknown_to_odoo = ("prices", "promotions", "store_days")
    from_odoo = replace(
        chain.tables, **{name: getattr(chain.tables, name).clear() for name in unknown_to_odoo}
    )

    def planned(scope):
        return planned_from(trained_before(scope, "tcn", steps))

    methods = {
        "Odoo's rule, levels set once": (from_odoo, lambda _: Rules(7 * WEEKS)),
        "Odoo's rule, revised every 4 weeks": (from_odoo, lambda _: Rules(28)),
        "Odoo's rule, revised, minimum = maximum": (from_odoo, lambda _: Rules(28, always_top_up=True)),
        "shelfcast, on what it reads from Odoo": (from_odoo, planned),
        "shelfcast, with promotions, prices and opening days": (chain.tables, planned),
    }
    for name, (tables, policy_for) in methods.items():
        scope = choose_scope(tables, Calendar(chain.as_of), weeks=WEEKS)
        rows = tables.stock.with_row_index().join(
            scope.tables.stock, on=["store", "sku"], maintain_order="left"
        )
        demand = chain.demand_from(scope.calendar.as_of, scope.days)[rows["index"]]
        scores = score_outcome(outcome_by_series(replay(scope, policy_for(scope), demand), demand))
        yield {
            "method": name,
            **{figure: scores[figure] for figure in ("fill_rate", "stock_held", "wasted", "cost")},
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2], help="one chain for each")
    parser.add_argument("--steps", type=int, help="training steps")
    args = parser.parse_args()
    scores = pl.DataFrame([row for seed in args.seeds for row in half_year(seed, args.steps)])
    with pl.Config(tbl_hide_column_data_types=True, float_precision=3, fmt_str_lengths=60):
        print(scores.group_by("method", maintain_order=True).mean())


if __name__ == "__main__":
    main()
