"""Adapters that read shelfcast's input tables from an ERP."""

from collections.abc import Callable
from typing import Protocol

import polars as pl

from shelfcast.errors import InputError
from shelfcast_erp.postgres import PostgresViews


class Adapter(Protocol):
    def read(self) -> dict[str, pl.DataFrame]:
        """The tables that the ERP has, by name, as of one moment. Cells may be unchecked text.

        Raises UnavailableError if the ERP cannot be reached, and InputError if it is set up wrongly.
        """


ADAPTERS: dict[str, Callable[[str], Adapter]] = {"postgres": PostgresViews}


def open_adapter(name: str, url: str) -> Adapter:
    if name not in ADAPTERS:
        raise InputError(f"there is no ERP adapter {name!r}; the adapters are {', '.join(ADAPTERS)}")
    return ADAPTERS[name](url)
