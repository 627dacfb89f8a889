"""What shelfcast asks of an ERP: read its tables, write drafts, and tell what became of them.

Ids are those of the tables. Quantities are in stock units, dates are the store's own days, and costs are
per stock unit in the currency of the store's company. Adapters convert both ways.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Protocol

import polars as pl


@dataclass(frozen=True, repr=False)
class Access:
    """How to reach an ERP. Any part may hold a secret, so none is shown, logged or quoted in an error."""

    url: str  # its database, under a role that can only read
    write_url: str | None = None  # its API or its outbox; with none, nothing is written
    api_key: str | None = None


class Kind(StrEnum):
    PURCHASE = "purchase"
    TRANSFER = "transfer"  # from another store, over a lane or because that store is the supplier


@dataclass(frozen=True)
class Line:
    sku: str
    quantity: float
    due: date
    unit_cost: float | None = None
    reason: str = ""


@dataclass(frozen=True)
class Draft:
    """One version of a draft, whole. A version with no lines withdraws it."""

    order_id: str  # the key, which the ERP's database keeps unique
    version: int  # from 1 up
    kind: Kind
    store: str  # receives the goods
    source: str  # the supplier, or the store that sends them
    order_date: date
    lines: tuple[Line, ...]  # one an item


class State(StrEnum):
    QUEUED = "queued"  # in the outbox, and not yet a document
    UNTOUCHED = "untouched"  # a draft, as shelfcast last wrote it
    EDITED = "edited"  # a draft that a person or another robot has changed
    CONFIRMED = "confirmed"  # or further along
    CANCELLED = "cancelled"  # or deleted, and not by shelfcast
    WITHDRAWN = "withdrawn"  # by shelfcast
    REFUSED = "refused"  # this version was not written, and `message` says why


@dataclass(frozen=True)
class Echo:
    """A draft as the ERP holds it. Parties and lines are read from the document, not from the request."""

    order_id: str
    version: int  # the last that was written; with REFUSED, the one refused
    state: State
    reference: str = ""  # the ERP's own name for the document
    store: str = ""
    source: str = ""
    lines: tuple[Line, ...] = ()  # as ordered, whatever has been received since
    message: str = ""


@dataclass(frozen=True)
class Reading:
    """The ERP at one moment.

    `tables` are whole, by name; their cells may be typed or unchecked text. Giving the very same frame as
    last time says that a table has not changed, and spares its validation.

    In `open_orders`, shelfcast's drafts carry their `order_id`. `stock.hold` says, in a sentence, why a
    series must not be ordered: the ERP's own rule covers it, it is archived, or it has no valid price.
    """

    tables: Mapping[str, pl.DataFrame]
    echoes: Sequence[Echo] = field(default=())


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "fault"


@dataclass(frozen=True)
class Finding:
    topic: str  # connection, rights, version or data
    verdict: Verdict
    message: str
    fix: str = ""


class Adapter(Protocol):
    """Made from an `Access`, without connecting. One `read` runs at a time, perhaps beside a `write`.

    `read` and `write` end within a time limit. They raise UnavailableError if trying again may work, and
    InputError if the ERP is set up wrongly or its version is unknown.
    """

    writes: bool  # whether `Access` had what `write` needs

    def read(self, order_ids: Collection[str] = ()) -> Reading:
        """The tables and, in the same transaction, an echo of each of `order_ids` that the ERP knows."""

    def write(self, drafts: Sequence[Draft]) -> Sequence[Echo]:
        """Create, update or withdraw each draft, all or nothing for each, and read it back.

        In the transaction that would change it, a draft is left as it is unless it is untouched and its
        version is lower. So a repeated or late request does nothing. The key outlives a deleted document,
        and withdrawing an unknown key records it, so neither can be created later.
        """

    def check(self) -> Sequence[Finding]:
        """For `shelfcast doctor`. It writes nothing, and raises nothing that a finding can say."""
