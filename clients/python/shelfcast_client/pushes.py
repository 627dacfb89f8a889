"""Rows to push, and cutting them into messages."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import date
from itertools import islice
from typing import Any

from shelfcast_client.v1.data_pb2 import PushRequest

_ROWS_A_MESSAGE = 10_000


@dataclass(frozen=True)
class Rows:
    """Rows of one table, and the stored rows to replace: by default, their own stores and dates."""

    table: str
    rows: Iterable[Mapping[str, object]] | Any  # or a polars, pandas or Arrow frame
    _: KW_ONLY
    stores: Sequence[str] = ()
    first_date: date | None = None
    last_date: date | None = None
    skus: Sequence[str] = ()
    whole_table: bool = False

    def messages(self) -> Iterator[PushRequest]:
        """At least one, even with no rows, which clears."""
        parts = self._of_frame() if hasattr(self.rows, "columns") else self._of_mappings()
        yield self._message(next(parts, ""))
        yield from map(self._message, parts)

    def _of_frame(self) -> Iterator[str]:
        import narwhals

        frame: Any = narwhals.from_native(self.rows, eager_only=True)
        for first in range(0, len(frame), _ROWS_A_MESSAGE):
            yield frame[first : first + _ROWS_A_MESSAGE].write_csv()

    def _of_mappings(self) -> Iterator[str]:
        remaining = iter(self.rows)
        while rows := list(islice(remaining, _ROWS_A_MESSAGE)):
            if not all(any(cell not in (None, "") for cell in row.values()) for row in rows):
                raise ValueError(f"{self.table}: a row has no values")
            text = io.StringIO()
            writer = csv.DictWriter(text, dict.fromkeys(name for row in rows for name in row).keys())
            writer.writeheader()
            writer.writerows(rows)
            yield text.getvalue()

    def _message(self, text: str) -> PushRequest:
        return PushRequest(
            table=self.table,
            csv=text,
            stores=ids(self.stores),
            first_date=str(self.first_date or ""),
            last_date=str(self.last_date or ""),
            skus=ids(self.skus),
            whole_table=self.whole_table,
        )


def ids(given: Sequence[str]) -> Sequence[str]:
    """One id on its own would otherwise be read as an id for each letter."""
    return [given] if isinstance(given, str) else given
