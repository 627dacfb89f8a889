"""What the contract tests do in an ERP, as its staff would: through the ERP's own logic.

One database serves the whole session, so each test adds stores, items and suppliers of its own. The methods
that add them return the ids that the adapter gives them. Quantities are in stock units unless said otherwise.
A document is named by its `reference`.
"""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import date, datetime
from typing import Protocol

from shelfcast_erp.interface import Access


@dataclass(frozen=True)
class DocumentLine:
    """As the buyer sees it."""

    sku: str
    quantity: float  # in `unit`
    unit: str  # piece, dozen or kg
    price: float | None  # per `unit`, in the document's currency; None on a transfer
    due: date  # the store's day
    reason: str


@dataclass(frozen=True)
class Document:
    reference: str
    order_id: str | None  # None unless shelfcast drafted it
    kind: str  # purchase or transfer
    source: str
    state: str  # draft, confirmed or cancelled
    currency: str | None
    lines: list[DocumentLine]


class Shop(Protocol):
    """Companies count in USD, and 1 EUR is 2 USD."""

    adapter: str
    access: Access  # with the roles that the docs set up

    def add_store(self, company: str = "main") -> str:
        """`main` is on UTC. `sydney` is another company, on Australia/Sydney."""

    def add_supplier(self, currency: str = "USD") -> str:
        """`currency` is that of their orders."""

    def add_item(self, unit: str = "piece") -> str:
        """Stocked by the `piece` or the `kg`, and shared by both companies."""

    def offer(
        self,
        sku: str,
        supplier: str,
        price: float,
        *,
        unit: str | None = None,
        from_quantity: float = 0,
        days: int = 2,
        currency: str = "USD",
        until: date | None = None,
        company: str = "main",
    ) -> None:
        """A price. It and `from_quantity` are in `unit`, such as `dozen`; by default the stock unit."""

    def add_rule(self, store: str, sku: str, low: float, high: float) -> None:
        """The ERP's own automatic min/max purchasing."""

    def archive_item(self, sku: str) -> None: ...

    def archive_supplier(self, supplier: str) -> None: ...

    def count(self, store: str, sku: str, quantity: float, at: datetime | None = None) -> None:
        """A stock count that finds `quantity` more. Afterwards the store stocks the item, even at zero."""

    def sell(self, store: str, sku: str, quantity: float, at: datetime | None = None) -> None:
        """Goods leave for a customer at `at`, which has a zone; by default now. Negative is a return."""

    def documents(self, store: str) -> list[Document]:
        """Every purchase order and transfer towards the store, oldest first. Withdrawn is cancelled."""

    def draft(self, store: str, supplier: str, sku: str, quantity: float, due: date) -> str:
        """A buyer drafts a purchase order by hand."""

    def edit(self, reference: str, sku: str, quantity: float) -> None:
        """A buyer changes a line of a draft of either kind, in the line's unit. Zero removes it."""

    def confirm(self, reference: str) -> None:
        """Either kind. A transfer's goods have not left yet."""

    def cancel(self, reference: str) -> None:
        """Either kind."""

    def delete(self, reference: str) -> None:
        """A draft of either kind."""

    def postpone(self, reference: str, due: date) -> None:
        """Move the receipt of a confirmed purchase order."""

    def receive(self, reference: str, sku: str, quantity: float, cancel_rest: bool = False) -> None:
        """Today, on a confirmed purchase order."""

    def send_back(self, reference: str, sku: str, quantity: float) -> None:
        """Return received goods to the supplier, for replacement."""

    def settle(self) -> None:
        """Run whatever turns the outbox into documents. Nothing, where drafts are written at once."""

    def down(self) -> AbstractContextManager[None]:
        """Within it, `access` can neither read nor write."""
