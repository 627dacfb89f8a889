"""Comparing what the ERP holds with what was meant, and handing over what others have touched."""

import logging
import math
from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime
from typing import Any

import sqlalchemy as sa

from shelfcast.storage.drafting.audit import Provenance, lines_meant
from shelfcast.storage.drafting.drafts import Status, withdraw
from shelfcast.storage.drafting.fates import OURS, orders_by_id, update_orders
from shelfcast.storage.drafting.rests import Rest, end_rest, rest_items
from shelfcast.storage.drafting.switches import note_stores
from shelfcast_erp.interface import Echo, State

log = logging.getLogger(__name__)

TOUCHED = State.EDITED, State.CONFIRMED, State.CANCELLED
_ROUNDING = 0.00501  # ERPs commonly keep two decimals

_Order = sa.Row[*tuple[Any, ...]]
_Lines = Sequence[Mapping[str, Any]]


class Reconciliation:
    """`connection` holds the turn to write. `todays` has each store's date."""

    def __init__(self, connection: sa.Connection, now: datetime, todays: Mapping[str, date]) -> None:
        self._connection, self._now, self._todays = connection, now, todays

    def after_write(self, echoes: Sequence[Echo]) -> None:
        """A touched draft waits for a sync: handed over without its rows, it would be ordered again."""
        self._apply([echo for echo in echoes if echo.state not in TOUCHED])

    def after_sync(self, asked: Collection[str], echoes: Sequence[Echo], open_ids: Collection[str]) -> None:
        """`open_ids` are those in the `open_orders` that was read with `echoes`."""
        self._apply(echoes)
        silent = {*asked, *open_ids} - {echo.order_id for echo in echoes}
        for order_id, order in orders_by_id(self._connection, silent).items():
            if order.status not in OURS:
                continue
            if order_id in open_ids:  # copied in or revived by hand, and so beyond our reach
                update_orders(self._connection, [order_id], status=Status.TAKEN, sent=order.version)
            elif order.sent and order.erp_state != State.REFUSED:  # lost with a restored backup
                update_orders(self._connection, [order_id], sent=0, erp_state=None)

    def _apply(self, echoes: Sequence[Echo]) -> None:
        orders = orders_by_id(self._connection, [echo.order_id for echo in echoes])
        news = [echo for echo in echoes if _is_news(orders[echo.order_id], echo)]
        meant = lines_meant(self._connection, [(echo.order_id, echo.version) for echo in news])
        for echo in news:
            order, lines = orders[echo.order_id], meant.get(echo.order_id, [])
            values = {"erp_state": echo.state, "reference": echo.reference or order.reference}
            apply = self._hand_over if echo.state in TOUCHED else self._acknowledge
            update_orders(self._connection, [echo.order_id], **values | apply(order, echo, lines))

    def _hand_over(self, order: _Order, echo: Echo, meant: _Lines) -> dict[str, Any]:
        values = {"sent": order.version, "message": ""}
        if order.status in OURS and echo.version < order.version:  # the other drafts counted on our change
            self._plan_again(order)
        if echo.state is State.CANCELLED:
            if order.status == Status.WITHDRAWN:
                return values
            # Our own database, if it is from a backup, may not know this version.
            self._rest(order, [line["sku"] for line in meant] or _quantities(echo), Rest.CANCELLED)
            return values | {"status": Status.CANCELLED}
        if order.status == Status.CANCELLED:  # and the buyer has thought better of it
            end_rest(self._connection, order.order_id, Rest.CANCELLED)
        held = _quantities(echo)
        cut = [line["sku"] for line in meant if held.get(line["sku"], 0) < line["quantity"] - _ROUNDING]
        self._rest(order, cut, Rest.CUT)
        edited = order.edited or echo.state is State.EDITED or bool(_misread(order, echo, meant))
        return values | {"status": Status.TAKEN, "edited": edited}

    def _acknowledge(self, order: _Order, echo: Echo, meant: _Lines) -> dict[str, Any]:
        if echo.version > order.version:  # our own database is from a backup: the next run overtakes it
            status = Status.WITHDRAWN if echo.state is State.WITHDRAWN else order.status
            return {"version": echo.version, "sent": echo.version, "digest": None, "status": status}
        message = echo.message
        values: dict[str, Any] = {}
        if echo.state is State.REFUSED and order.status == Status.WITHDRAWN and echo.version == order.version:
            values = {"status": Status.TAKEN}  # it still stands, so it must count as an open order
            self._plan_again(order)
        elif echo.state is State.UNTOUCHED and (misread := _misread(order, echo, meant)):
            message = "; ".join(misread.values())
            if order.status == Status.DRAFT:
                withdraw(self._connection, [order.order_id], Provenance(self._now, "read-back"))
                self._rest(order, misread, Rest.MISREAD)
                self._plan_again(order)  # for its other items
        elif echo.state is State.UNTOUCHED:
            message = _other_terms(echo, meant)
        if message:
            log.warning("Draft %s in the ERP: %s", order.order_id, message)
        why_withdrawn = order.message if order.status == Status.WITHDRAWN else ""
        return values | {"sent": echo.version, "message": message or why_withdrawn}

    def _plan_again(self, order: _Order) -> None:
        note_stores(self._connection, [order.store], wanted=True)

    def _rest(self, order: _Order, skus: Collection[str], cause: Rest) -> None:
        today = self._todays.get(order.store, self._now.date())
        rest_items(self._connection, order.order_id, skus, cause, today)


def _is_news(order: _Order, echo: Echo) -> bool:
    if echo.state in TOUCHED:
        return echo.state is State.EDITED or echo.state != order.erp_state
    if echo.version < order.sent:  # the ERP is from a backup, unless it refused the later version
        return order.status in OURS and order.erp_state != State.REFUSED
    return order.status in OURS and (echo.version > order.sent or echo.state != order.erp_state)


def _quantities(echo: Echo) -> dict[str, float]:
    totals: dict[str, float] = {}
    for line in echo.lines:
        totals[line.sku] = totals.get(line.sku, 0) + line.quantity
    return totals


def _misread(order: _Order, echo: Echo, meant: _Lines) -> dict[str, str]:
    """By item, what makes the document the wrong order."""
    wanted, held = {line["sku"]: line["quantity"] for line in meant}, _quantities(echo)
    if (echo.store, echo.source) != (order.store, order.supplier):
        return dict.fromkeys(wanted, f"it goes from {echo.source} to {echo.store}")
    return {
        sku: f"{sku} has {held.get(sku, 0):g}, not {wanted.get(sku, 0):g}"
        for sku in sorted(wanted | held)
        if abs(held.get(sku, 0) - wanted.get(sku, 0)) > _ROUNDING
    }


def _other_terms(echo: Echo, meant: _Lines) -> str:
    """The ERP has the last word on prices and dates, so these only go to the buyer's notice."""
    held, notes = {line.sku: line for line in echo.lines}, []
    for line in meant:
        sku, cost = line["sku"], line["unit_cost"]
        if not (stored := held.get(sku)):
            continue
        if stored.due.isoformat() != line["due"]:
            notes.append(f"{sku} is due on {stored.due}, not {line['due']}")
        price = stored.unit_cost
        if None not in (cost, price) and not math.isclose(price or 0, cost, rel_tol=0.01, abs_tol=_ROUNDING):
            notes.append(f"{sku} costs {price:g}, not {cost:g}")
    return "; ".join(notes)
