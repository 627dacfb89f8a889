"""Turns shelfcast's outbox into draft purchases and internal shipments.

Run it every minute with Tryton's own Python and configuration:

    TRYTOND_CONFIG=/etc/trytond.conf python drafts.py DATABASE
"""

import sys
import traceback
from datetime import date

from psycopg.rows import namedtuple_row
from trytond import __version__, backend
from trytond.exceptions import UserError, UserWarning
from trytond.pool import Pool
from trytond.transaction import Transaction

PURCHASE, TRANSFER = "purchase.purchase", "stock.shipment.internal"
OUTBOX = "shelfcast_feed.outbox"


def query(text, *values):
    cursor = Transaction().connection.cursor(row_factory=namedtuple_row)
    return cursor.execute(text, values).fetchall()


def empty_outbox(database):
    """Each draft has its own transaction, so a kill or a second run makes no second document."""
    with Transaction().start(database, 0, readonly=True):
        waiting = query(
            f"SELECT order_id, version FROM {OUTBOX} WHERE version > handled ORDER BY written = 0"
        )
    for order_id, version in waiting:
        try:
            with Transaction().start(database, 0):
                handle(order_id)
        except backend.DatabaseOperationalError:
            pass  # someone is saving the document: the next run will see what they did
        except Exception as error:  # one draft must not hold up the others
            if not (known := isinstance(error, (UserError, UserWarning))):
                traceback.print_exc()
            why = error.message if known else f"The job failed with {type(error).__name__}: see its output."
            with Transaction().start(database, 0):
                refusal = (
                    f"UPDATE {OUTBOX} SET handled = %s, refusal = %s WHERE order_id = %s AND handled < %s"
                )
                query(f"{refusal} RETURNING 1", version, why, order_id, version)


def handle(order_id):
    mine = f"SELECT * FROM {OUTBOX} WHERE order_id = %s AND version > handled FOR UPDATE SKIP LOCKED"
    for draft in query(mine, order_id):
        name, fingerprint, written = draft.document, draft.fingerprint, draft.written
        if not name or locked_fingerprint(name) == fingerprint:
            name = write(draft)
            fingerprint, written = name and locked_fingerprint(name), draft.version
        done = "handled = version, written = %s, refusal = NULL, document = %s, fingerprint = %s"
        query(
            f"UPDATE {OUTBOX} SET {done} WHERE order_id = %s RETURNING 1",
            written,
            name,
            fingerprint,
            order_id,
        )


def locked_fingerprint(name):
    """Until the commit, nobody else can change the document or its lines."""
    model, number = name.split(",")
    query(f"SELECT id FROM {Pool().get(model)._table} WHERE id = %s FOR UPDATE NOWAIT", int(number))
    if model == PURCHASE:
        query("SELECT id FROM purchase_line WHERE purchase = %s FOR UPDATE NOWAIT", int(number))
    else:
        query("SELECT id FROM stock_move WHERE shipment = %s FOR UPDATE NOWAIT", name)
    found = query("SELECT fingerprint FROM shelfcast_tryton.document WHERE document = %s", name)
    return found[0].fingerprint if found else None


def write(draft):
    """Returns the document's name, if there is one."""
    model = Pool().get(PURCHASE if draft.kind == "purchase" else TRANSFER)
    companies = query("SELECT company FROM shelfcast_tryton.store WHERE id = %s", int(draft.store))
    if not companies:
        raise UserError(f"Warehouse {draft.store} is archived.")
    with Transaction().set_context(company=companies[0].company):
        document = model(int(draft.document.split(",")[1])) if draft.document else None
        if draft.lines:
            document = document or model(
                company=companies[0].company, reference=draft.order_id, state="draft"
            )
            (fill_purchase if draft.kind == "purchase" else fill_transfer)(document, draft)
        elif document:
            model.cancel([document])
    return document and str(document)


def active(model, number):
    found = Pool().get(model).search([("id", "=", int(number))])
    if not found:
        raise UserError(f"{model} {number} is archived or deleted.")
    return found[0]


def fill_purchase(purchase, draft):
    """Tryton's own rules give the currency, taxes and price. The unit and the date are always stated."""
    line_model, units = Pool().get("purchase.line"), Pool().get("product.uom")
    purchase.party = active("party.party", draft.source.removeprefix("party "))
    purchase.warehouse = int(draft.store)
    if not draft.document:
        purchase.lines, purchase.invoice_party = [], None
        purchase.on_change_party()
    purchase.save()
    line_model.delete(list(purchase.lines))
    lines = []
    for row in draft.lines:
        product = active("product.product", row["sku"])
        line = line_model(purchase=purchase, type="line", product=product, unit=product.purchase_uom)
        line.quantity = units.compute_qty(product.default_uom, row["quantity"], line.unit)
        line.on_change_product()
        if line.unit_price is None:
            raise UserError(f"{product.rec_name} has no price for this quantity.")
        line.delivery_date_edit, line.delivery_date_store = True, date.fromisoformat(row["due"])
        line.note = row["reason"]
        lines.append(line)
    line_model.save(lines)


def fill_transfer(shipment, draft):
    """A move has no text of its own, so the reasons go in a note on the shipment."""
    moves, notes = Pool().get("stock.move"), Pool().get("ir.note")
    ends = {
        "from_location": active("stock.location", draft.source).storage_location,
        "to_location": active("stock.location", draft.store).storage_location,
    }
    shipment.from_location, shipment.to_location = ends.values()
    shipment.planned_start_date = draft.order_date
    shipment.planned_date = max(date.fromisoformat(row["due"]) for row in draft.lines)
    shipment.save()
    moves.delete(list(shipment.moves))
    notes.delete(notes.search([("resource", "=", str(shipment)), ("create_uid", "=", 0)]))
    for row in draft.lines:
        product = active("product.product", row["sku"])
        own = {"product": product, "unit": product.default_uom, "quantity": row["quantity"]}
        moves(shipment=shipment, planned_date=shipment.planned_date, **ends, **own).save()
        notes(resource=shipment, message=f"{product.rec_name}: {row['reason']}").save()


def open_database(database):
    if not __version__.startswith(("8.0.", "8.2.")):
        sys.exit(f"These views and this script are for Tryton 8.0 and 8.2, and this is {__version__}.")
    with Transaction().start(database, 0, readonly=True):
        Pool(database).init()


if __name__ == "__main__":
    open_database(sys.argv[1])
    empty_outbox(sys.argv[1])
