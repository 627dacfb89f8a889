"""What the rows of one table must satisfy together, and the words that only some columns take."""

import re
import zoneinfo
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import TypeVar

import polars as pl

from shelfcast.periods import WEEKDAYS
from shelfcast.tables.problems import Origin, refuse, shown
from shelfcast.tables.schema import Table

Node = TypeVar("Node")


def check_rows(table: Table, rows: pl.DataFrame, origin: Origin) -> pl.DataFrame:
    """`rows`, typed and in the source's order, less those that only repeat another."""
    if "end" in rows:
        origin.check("end", rows["end"] < rows["start"], "is before start")
    if "pack_size" in rows:
        origin.check(
            "pack_size", rows["pack_size"] == 0, "must be above 0: leave it empty if any amount goes"
        )
    if "to_store" in rows:
        origin.check("to_store", rows["to_store"] == rows["from_store"], "is the same as from_store")
    if "replaces" in rows:
        origin.check("replaces", in_a_circle(rows), "leads back to this item: none can replace itself")
    return _unique_keys(table, rows, origin) if table.key else rows


def _unique_keys(table: Table, rows: pl.DataFrame, origin: Origin) -> pl.DataFrame:
    repeated = ~rows.select(pl.struct(table.key).is_first_distinct()).to_series()
    if not repeated.any():
        return rows
    # Two equal stock rows may be two bins or one mistake; elsewhere an equal row says nothing new.
    harmless = ~rows.select(pl.struct(pl.all()).is_first_distinct()).to_series() & (table.name != "stock")
    clashes = repeated & ~harmless
    if clashes.any():
        key = rows.select(table.key).row(clashes.arg_true()[0], named=True)
        same = rows.select(pl.all_horizontal(pl.col(name).eq_missing(key[name]) for name in key)).to_series()
        values = ", ".join(f"{name} {shown(value)}" for name, value in key.items() if value is not None)
        cause = f"is listed twice: row {origin.row_number(same.arg_true()[0])} also has {values}"
        origin.check("sku" if "sku" in key else table.key[0], clashes, cause)
    return rows.filter(~repeated)


def in_a_circle(items: pl.DataFrame) -> pl.Series:
    """For each item, whether following `replaces` leads back to it."""
    links = dict(items.select("sku", "replaces").drop_nulls().iter_rows())
    return items["sku"].is_in([sku for circle in circles(links) for sku in circle])


def circles(links: Mapping[Node, Node]) -> Iterator[list[Node]]:
    """Each run of nodes that leads back to its first, where every node leads to one other at most."""
    links = dict(links)
    for start in list(links):
        chain = [start]
        while chain[-1] in links:
            chain.append(links.pop(chain[-1]))
        if circle := chain[chain.index(chain[-1]) : -1]:
            yield circle


def _weekdays(text: str) -> str | None:
    """'monday, Thu' as 'Mon Thu', and 'Mon-Wed' as 'Mon Tue Wed'."""
    chosen: set[int] = set()
    for word in re.findall(r"[^\s,;/|+&.]+", re.sub(r"\s*-\s*", "-", text.title()).replace(" And ", " ")):
        ends = [
            [day for day, name in enumerate(WEEKDAYS) if len(end) > 1 and name.startswith(end)]
            for end in word.split("-")
        ]
        if len(ends) > 2 or not all(ends):
            return None
        first, last = ends[0][0], ends[-1][0]
        chosen.update((first + step) % 7 for step in range((last - first) % 7 + 1))
    return " ".join(WEEKDAYS[day][:3] for day in sorted(chosen)) or None


def _time_of_day(text: str) -> str | None:
    """A workbook holds a time as a moment of its day zero."""
    found = re.fullmatch(r"(?:1899-12-3[01] |1904-01-01 )?(([01]?[0-9]|2[0-3]):[0-5][0-9](:00)?)", text)
    return found[1] if found else None


@cache
def _timezones() -> dict[str, str]:
    return {zone.lower(): zone for zone in zoneinfo.available_timezones() - {"localtime", "Factory"}}


@cache
def _countries() -> dict[str, str]:
    from holidays.registry import COUNTRIES  # slow to import, and most tables name no country

    return {name.lower(): names[1] for names in COUNTRIES.values() for name in names}


_VOCABULARIES: dict[str, tuple[Callable[[str], str | None], str]] = {
    "order_weekdays": (_weekdays, "is not a list of weekdays such as 'Mon Thu'"),
    "draft_at": (_time_of_day, "is not a time of day such as '05:30'"),
    "timezone": (lambda text: _timezones().get(text.lower()), "is not a time zone such as 'Europe/Paris'"),
    "country": (
        lambda text: _countries().get(text.lower().replace(" ", "")),
        "is not a country whose holidays are known: use a code such as 'FR', or leave it empty",
    ),
}


def standard_words(column: str, text: pl.Series) -> pl.Series:
    """Weekdays as 'Mon Thu', time zones by their IANA name and countries by their two letters."""
    if column not in _VOCABULARIES:
        return text
    standard, cause = _VOCABULARIES[column]
    words = {word: standard(word) for word in text.drop_nulls().unique()}
    known = text.replace_strict(words, default=None, return_dtype=pl.String)
    refuse(known.is_null() & text.is_not_null(), cause)
    return known
