"""Figures and clauses for reasons and alerts."""

import polars as pl

from shelfcast.periods import Calendar


def exact(value: str | pl.Expr) -> pl.Expr:
    """A count, a weight or a price, with no trailing zeros."""
    number = pl.col(value) if isinstance(value, str) else value
    return (number.cast(pl.Float64).round(4) + 0.0).cast(pl.String).str.strip_suffix(".0")


def about(value: str | pl.Expr) -> pl.Expr:
    """An estimate: whole from 10 up, and two digits below that."""
    number = pl.col(value) if isinstance(value, str) else value
    return exact(pl.when(number >= 10).then(number.round()).otherwise(number.round(3).round_sig_figs(2)))


def date_of(day: pl.Expr, calendar: Calendar) -> pl.Expr:
    return pl.lit(calendar.as_of) + pl.duration(days=day)


def clause(condition: pl.Expr, text: str, *values: str | pl.Expr) -> pl.Expr:
    """`text` with its {} filled in where `condition` holds, and nothing elsewhere."""
    return pl.when(condition).then(pl.format(text, *values)).otherwise(pl.lit(""))
