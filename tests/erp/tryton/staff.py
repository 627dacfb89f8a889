"""A shop's staff at work. It runs under Tryton's Python, and takes a call a line on standard input."""

import json
import sys
import traceback
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import count
from pathlib import Path
from zoneinfo import ZoneInfo

sys.path.insert(0, str(Path(__file__).parents[3] / "erp_adapter" / "examples" / "tryton"))

import drafts
from trytond.pool import Pool
from trytond.transaction import Transaction, TransactionError

DATABASE = sys.argv[1]
UNITS = {"piece": "Unit", "dozen": "Dozen", "kg": "Kilogram"}
numbers, companies, company_of = count(1), {}, {}


def model(name):
    return Pool().get(name)


def new(name, /, **values):
    record = model(name)(**values)
    record.save()
    return record


def find(name, /, **values):
    domain = [(field, "=", value) for field, value in values.items()]
    # Tryton gives lazy lists, two of which add up to an empty one.
    return list(model(name).search(domain, order=[("id", "ASC")]))


def place(kind):
    return find("stock.location", type=kind)[0]


def document(reference):
    name, number = reference.split(",")
    return model(name)(int(number))


def open_shop():
    for code, rate in (("USD", 1), ("EUR", 0.5)):
        currency = new("currency.currency", name=code, code=code, symbol=code)
        new("currency.currency.rate", currency=currency, date=date(2000, 1, 1), rate=Decimal(rate))
    for name, zone in (("main", "UTC"), ("sydney", "Australia/Sydney")):
        party, [usd] = new("party.party", name=name), find("currency.currency", code="USD")
        companies[name] = new("company.company", party=party, currency=usd, timezone=zone).id
    [piece] = find("product.uom", name="Unit")
    new(
        "product.uom",
        name="Dozen",
        symbol="dz",
        category=piece.category,
        factor=12,
        rate=round(1 / 12, 12),
        rounding=1,
        digits=0,
    )
    new("product.category", name="Goods", accounting=True)
    new("stock.location", name="Counts", type="lost_found")


def add_store(company="main"):
    name = f"Store {next(numbers)}"
    zones = {
        f"{zone}_location": new("stock.location", name=zone, type="storage")
        for zone in ("input", "output", "storage")
    }
    store = str(new("stock.location", name=name, type="warehouse", **zones).id)
    company_of[store] = companies[company]
    return store


def add_supplier(currency="USD"):
    [currency] = find("currency.currency", code=currency)
    party = new("party.party", name=f"Supplier {next(numbers)}", addresses=[{}], supplier_currency=currency)
    return f"party {party.id}"


def party_id(supplier):
    return int(supplier.removeprefix("party "))


def add_item(unit="piece"):
    [uom], [category] = find("product.uom", name=UNITS[unit]), find("product.category", name="Goods")
    own = {"default_uom": uom, "purchase_uom": uom, "account_category": category}
    template = new(
        "product.template", name=f"Item {next(numbers)}", type="goods", purchasable=True, products=[], **own
    )
    return str(new("product.product", template=template).id)


def offer(
    sku, supplier, price, unit=None, from_quantity=0, days=2, currency="USD", until=None, company="main"
):
    """Tryton's prices have no end date: terms that have ended are made inactive."""
    template = model("product.product")(int(sku)).template
    if unit:
        with Transaction().set_context(_skip_warnings=True):
            model("product.template").write(
                [template], {"purchase_uom": find("product.uom", name=UNITS[unit])[0].id}
            )
    keys = {"template": template.id, "party": party_id(supplier), "company": companies[company]}
    keys |= {"currency": find("currency.currency", code=currency)[0].id}
    keys |= {"active": not until or date.fromisoformat(until) >= date.today()}
    [terms] = find("purchase.product_supplier", **keys) or [
        new("purchase.product_supplier", lead_time=timedelta(days), **keys)
    ]
    new(
        "purchase.product_supplier.price",
        product_supplier=terms,
        quantity=from_quantity,
        unit_price=Decimal(str(price)),
    )


def add_rule(store, sku, low, high):
    own = {"product": int(sku), "location": int(store), "company": company_of[store]}
    new("stock.order_point", type="purchase", min_quantity=low, target_quantity=high, **own)


def archive_item(sku):
    model("product.product").write([model("product.product")(int(sku))], {"active": False})


def archive_supplier(supplier):
    model("party.party").write([model("party.party")(party_id(supplier))], {"active": False})


def count_(store, sku, quantity, at=None):
    move(store, sku, quantity, at, find("stock.location", name="Counts")[0])


def sell(store, sku, quantity, at=None):
    move(store, sku, -quantity, at, place("customer"))


def move(store, sku, gain, at, outside):
    company, product = model("company.company")(company_of[store]), model("product.product")(int(sku))
    ends = [outside, model("stock.location")(int(store)).storage_location][:: -1 if gain < 0 else 1]
    own = {"product": product, "unit": product.default_uom, "quantity": abs(gain), "company": company}
    if at:
        own["effective_date"] = datetime.fromisoformat(at).astimezone(ZoneInfo(company.timezone)).date()
    if outside.type == "customer":
        own |= {"unit_price": Decimal(1), "currency": company.currency}
    with Transaction().set_context(company=company.id, _skip_warnings=True):
        model("stock.move").do([new("stock.move", from_location=ends[0], to_location=ends[1], **own)])


def documents(store):
    keys = dict(drafts.query("SELECT document, order_id FROM shelfcast_feed.outbox"))
    units = {name: unit for unit, name in UNITS.items()}
    shelf = model("stock.location")(int(store)).storage_location
    found = find(drafts.PURCHASE, warehouse=int(store)) + find(drafts.TRANSFER, to_location=shelf.id)
    for each in sorted(found, key=lambda each: each.create_date):
        state = each.state if each.state in ("draft", "cancelled") else "confirmed"
        if each.__name__ == drafts.PURCHASE:
            head = "purchase", f"party {each.party.id}", state, each.currency.code
            rest = [
                (line, float(line.unit_price), line.planned_delivery_date, line.note) for line in each.lines
            ]
        else:
            head = "transfer", str(each.from_location.warehouse.id), state, None
            notes = dict(note.message.split(": ", 1) for note in find("ir.note", resource=str(each)))
            moves = [move for move in each.moves if move.to_location == shelf]
            rest = [(move, None, move.planned_date, notes.get(move.product.rec_name)) for move in moves]
        lines = [
            [str(line.product.id), line.quantity, units[line.unit.name], price, str(due), reason or ""]
            for line, price, due, reason in rest
        ]
        yield [str(each), keys.get(str(each)), *head, lines]


def draft(store, supplier, sku, quantity, due, more=()):
    with Transaction().set_context(company=company_of[store]):
        purchase = model(drafts.PURCHASE)(
            company=company_of[store], party=party_id(supplier), warehouse=int(store)
        )
        purchase.lines, purchase.invoice_party = [], None
        purchase.on_change_party()
        purchase.save()
        for amount in (quantity, *more):
            line = model("purchase.line")(purchase=purchase, type="line", product=int(sku), quantity=amount)
            line.on_change_product()
            line.unit, line.unit_price = line.product.default_uom, line.unit_price or Decimal(1)
            line.delivery_date_edit, line.delivery_date_store = True, date.fromisoformat(due)
            line.save()
    return str(purchase)


def edit(reference, sku, quantity):
    order = document(reference)
    [line] = [each for each in getattr(order, "lines", None) or order.moves if each.product.id == int(sku)]
    if quantity:
        type(line).write([line], {"quantity": quantity})
    else:
        type(line).delete([line])


def confirm(reference):
    order = document(reference)
    with Transaction().set_context(company=order.company.id):
        if order.__name__ == drafts.TRANSFER:
            return type(order).wait([order])
        type(order).write([order], {"invoice_method": "manual"})  # the shop keeps no accounts
        for step in (type(order).quote, type(order).confirm, type(order).process):
            step([document(reference)])


def cancel(reference):
    type(document(reference)).cancel([document(reference)])


def delete(reference):
    type(document(reference)).delete([document(reference)])


def open_moves(reference):
    return [move for move in document(reference).moves if move.state == "draft"]


def postpone(reference, due):
    model("stock.move").write(open_moves(reference), {"planned_date": date.fromisoformat(due)})


def receive(reference, sku, quantity, cancel_rest=False):
    order, moves, shipments = document(reference), model("stock.move"), model("stock.shipment.in")
    with Transaction().set_context(company=order.company.id, _skip_warnings=True):
        [coming] = [move for move in open_moves(reference) if move.product.id == int(sku)]
        shipment = shipments(supplier=order.party, warehouse=order.warehouse, company=order.company)
        shipment.on_change_warehouse()
        shipment.save()
        amount = model("product.uom").compute_qty(coming.product.default_uom, quantity, coming.unit)
        moves.write([coming], {"quantity": amount, "shipment": str(shipment)})
        shipments.receive([shipments(shipment.id)])
        shipments.do([shipments(shipment.id)])
        type(order).process([document(reference)])
        if cancel_rest:
            moves.cancel(open_moves(reference))
            type(order).process([document(reference)])


def send_back(reference, sku, quantity):
    """In Tryton a replacement is a purchase with a negative and a positive line."""
    order, due = document(reference), date.today() + timedelta(2)
    swap = draft(str(order.warehouse.id), f"party {order.party.id}", sku, -quantity, str(due), [quantity])
    confirm(swap)
    with Transaction().set_context(company=order.company.id, _skip_warnings=True):
        model("stock.move").do([move for move in open_moves(swap) if move.to_location.type == "supplier"])


def call(name, arguments, options):
    if name == "settle":
        return drafts.empty_outbox(DATABASE)
    locks = {}
    while True:
        try:
            with Transaction().start(DATABASE, 0, context={"company": companies.get("main")}, **locks):
                result = globals()["count_" if name == "count" else name](*arguments, **options)
                return list(result) if name == "documents" else result
        except TransactionError as error:  # Tryton takes its locks by starting again
            error.fix(locks)


if __name__ == "__main__":
    drafts.open_database(DATABASE)
    for request in sys.stdin:
        try:
            answer = {"result": call(*json.loads(request))}
        except Exception:
            answer = {"error": traceback.format_exc()}
        print(json.dumps(answer), flush=True)
