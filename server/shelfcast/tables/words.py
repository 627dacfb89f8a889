"""The words that only some columns take."""

import re
import zoneinfo
from collections.abc import Callable, Mapping
from functools import cache

import polars as pl

from shelfcast.tables.problems import refuse
from shelfcast.tables.weekdays import read_weekdays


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


_STATUSES = {
    word: words.split()[0]
    for words in (
        "confirmed bestätigt confirmé confirmée confirmado confermato bevestigd",
        "draft entwurf brouillon borrador bozza concept rascunho",
    )
    for word in words.split()
}
type Vocabulary = Callable[[list[str]], Mapping[str, str | None]]  # each one's standard form, if any


def _each(standard: Callable[[str], str | None]) -> Vocabulary:
    return lambda texts: {text: standard(text) for text in texts}


_VOCABULARIES: dict[str, tuple[Vocabulary, str]] = {
    "status": (_each(lambda text: _STATUSES.get(text.lower())), "is not confirmed or draft"),
    "order_weekdays": (read_weekdays, "is not a list of weekdays such as 'Mon Thu'"),
    "draft_at": (_each(_time_of_day), "is not a time of day such as '05:30'"),
    "timezone": (
        _each(lambda text: _timezones().get(text.lower())),
        "is not a time zone such as 'Europe/Paris'",
    ),
    "country": (
        _each(lambda text: _countries().get(text.lower().replace(" ", ""))),
        "is not a country whose holidays are known: use a code such as 'FR', or leave it empty",
    ),
}


def standard_words(column: str, text: pl.Series) -> pl.Series:
    """Weekdays as 'Mon Thu', time zones by their IANA name and countries by their two letters."""
    if column not in _VOCABULARIES:
        return text
    standard, cause = _VOCABULARIES[column]
    words = standard(text.drop_nulls().unique().to_list())
    known = text.replace_strict(words, default=None, return_dtype=pl.String)
    refuse(known.is_null() & text.is_not_null(), cause)
    return known
