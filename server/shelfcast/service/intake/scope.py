"""Which stored rows a push replaces."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import polars as pl

from shelfcast.errors import AccessError, InputError
from shelfcast.tables.problems import Origin


@dataclass(frozen=True)
class Scope:
    """What a push states. Stores and dates that it leaves open are those of its rows."""

    stores: tuple[str, ...] = ()  # "" is the chain-wide rows
    first_date: date | None = None
    last_date: date | None = None
    skus: tuple[str, ...] = ()
    whole_table: bool = False
    allowed: frozenset[str] | None = None  # the stores of a caller who may not write to all

    def check(self, source: str, rows: pl.DataFrame) -> None:
        """Refuse a scope that does not fit the table, and rows that a retry would double."""
        self._check_allowed(source, rows)
        stated = self._stated(rows)
        if self.whole_table and stated:
            raise InputError(f"{source}: whole_table cannot go with stores, dates or skus")
        if self.first_date and self.last_date and self.last_date < self.first_date:
            raise InputError(f"{source}: last_date is before first_date")
        for column, inside in stated.items():
            if column not in rows:
                raise InputError(f"{source} has no column {column} to replace rows by")
            Origin(source, rows).check(
                column, ~rows.select(inside).to_series(), "is outside what the push states"
            )
        if rows.is_empty() and (left_open := self._left_open(rows)):
            fields = ("stores" if column == "store" else "first_date or last_date" for column in left_open)
            raise InputError(f"{source}: to clear rows, state {' and '.join(fields)}, or whole_table")
        if rows.is_empty() and not (stated or self.whole_table):
            raise InputError(f"{source}: to clear every row, state whole_table")

    def covers(self, stored: pl.DataFrame, rows: pl.DataFrame) -> pl.Series:
        """For each stored row, whether pushing `rows` replaces it."""
        left_open, tests = self._left_open(rows), list(self._stated(rows).values())
        if "date" in left_open:  # the quickest test by far, and it leaves few of a long history
            tests.insert(0, pl.col("date").is_between(rows["date"].min(), rows["date"].max()))
        hit = stored.with_row_index("position")
        for test in tests:
            hit = hit.filter(test)
        if left_open and hit.height:
            found = [hit.join(rows.select(left_open).unique(), on=left_open, how="semi", nulls_equal=True)]
            if "end" in rows and "start" in left_open:
                found.append(_overlapping(hit, rows))
            hit = pl.concat(found)
        covered = np.zeros(stored.height, bool)
        covered[hit["position"].to_numpy()] = True
        return pl.Series(covered)

    def _check_allowed(self, source: str, rows: pl.DataFrame) -> None:
        if self.allowed is None:
            return
        if self.whole_table or "store" not in rows:
            raise AccessError(f"{source}: a token for some stores cannot change the whole chain's rows")
        if source == "suppliers":  # naming another store as a supplier would make it a warehouse
            raise AccessError(f"{source}: who supplies whom takes a token for the whole chain")
        if not self.allowed.issuperset([*self.stores, *rows["store"].unique()]):
            raise AccessError(f"{source}: the push has stores that the token is not for")

    def _stated(self, rows: pl.DataFrame) -> dict[str, pl.Expr]:
        tests = {}
        if self.stores:
            tests["store"] = pl.col("store").fill_null("").is_in(self.stores)
        if self.first_date or self.last_date:
            day = _day_column(rows)
            tests[day] = pl.col(day).is_between(self.first_date or date.min, self.last_date or date.max)
        if self.skus:
            tests["sku"] = pl.col("sku").is_in(self.skus)
        return tests

    def _left_open(self, rows: pl.DataFrame) -> list[str]:
        columns = [] if self.whole_table else ["store", _day_column(rows)]
        return [column for column in columns if column in rows and column not in self._stated(rows)]


def _day_column(rows: pl.DataFrame) -> str:
    """Not `due`: an order that is postponed is still the same order."""
    return "start" if "start" in rows else "date"


def _overlapping(stored: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    """A span that shares a day with a pushed one, for the same item or supplier, is its earlier version."""
    subject = [column for column in ("store", "sku", "supplier") if column in rows]
    pairs = stored.join(rows.select(*subject, since="start", until="end"), on=subject, nulls_equal=True)
    return pairs.filter(pl.col("start") <= pl.col("until"), pl.col("since") <= pl.col("end")).select(
        stored.columns
    )
