"""What staff do in Odoo, for the contract tests: see tests/erp/shop.py."""

import itertools
from contextlib import contextmanager
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import psycopg

from tests.erp.odoo.server import Staff, running_odoo
from tests.erp.shop import Document, DocumentLine

ZONES = {"sydney": "Australia/Sydney"}
UNITS = {"piece": "uom.product_uom_unit", "dozen": "uom.product_uom_dozen", "kg": "uom.product_uom_kgm"}
PURCHASE, TRANSFER = "purchase.order", "stock.picking"
_STATES = {"draft": "draft", "sent": "draft", "cancel": "cancelled"}


@contextmanager
def odoo_shop(postgres, folder):
    with running_odoo(postgres, folder) as server:
        yield OdooShop(server)


def moment(at):
    return at.astimezone(UTC).strftime("%Y-%m-%d %H:%M:%S")


def vendor_id(supplier):
    return int(supplier.removeprefix("vendor "))


class OdooShop:
    adapter = "odoo"

    def __init__(self, server):
        self.server, self.access = server, server.access
        self.staff = staff = Staff(server.url, server.name)
        self._numbers, self._warehouses = itertools.count(1), {}
        self.units = {name: staff.ref(unit) for name, unit in UNITS.items()}
        self.currencies = {name: staff.ref(f"base.{name}") for name in ("USD", "EUR")}
        self.customers = staff.ref("stock.stock_location_customers")
        staff.write("uom.uom", list(self.units.values()), active=True)
        staff.write("res.currency", list(self.currencies.values()), active=True)
        staff.create(
            "res.currency.rate",
            currency_id=self.currencies["EUR"],
            name="2000-01-01",
            rate=0.5,
            company_id=False,
        )
        self.companies = {"main": staff.ref("base.main_company")}
        self.add_company("sydney")

    def add_company(self, name):
        self.companies[name] = self.staff.create("res.company", name=name, currency_id=self.currencies["USD"])
        self.staff.context = {"allowed_company_ids": list(self.companies.values()), "tracking_disable": True}
        return name

    def warehouse(self, store):
        return self._warehouses[store]

    def add_store(self, company="main", **values):
        code = f"S{next(self._numbers)}"
        usual = {"name": f"Store {code}", "code": code, "shelfcast_timezone": ZONES.get(company, "UTC")}
        made = self.staff.create("stock.warehouse", **usual | values, company_id=self.companies[company])
        [warehouse] = self.staff.find("stock.warehouse", [], id=made)
        self._warehouses[warehouse["shelfcast_store"]] = warehouse
        return warehouse["shelfcast_store"]

    def add_supplier(self, currency="USD", **values):
        vendor = self.staff.create("res.partner", **{"name": f"Vendor {next(self._numbers)}"} | values)
        for company in self.companies.values() if currency != "USD" else ():
            own = {"allowed_company_ids": [company]}
            self.staff.write(
                "res.partner", vendor, own, property_purchase_currency_id=self.currencies[currency]
            )
        return f"vendor {vendor}"

    def add_item(self, unit="piece", **values):
        usual = {"name": f"Item {next(self._numbers)}", "is_storable": True, "uom_id": self.units[unit]}
        return str(self.staff.create("product.product", **usual | values))

    def offer(
        self,
        sku,
        supplier,
        price,
        *,
        unit=None,
        from_quantity=0,
        days=2,
        currency="USD",
        until=None,
        company="main",
        **values,
    ):
        values |= {"product_uom_id": self.units[unit]} if unit else {}
        return self.staff.create(
            "product.supplierinfo",
            product_id=int(sku),
            partner_id=vendor_id(supplier),
            price=price,
            min_qty=from_quantity,
            delay=days,
            currency_id=self.currencies[currency],
            date_end=until or False,
            company_id=self.companies[company],
            **values,
        )

    def add_rule(self, store, sku, low, high, **values):
        warehouse = self.warehouse(store)
        return self.staff.create(
            "stock.warehouse.orderpoint",
            product_id=int(sku),
            warehouse_id=warehouse["id"],
            location_id=warehouse["lot_stock_id"],
            company_id=warehouse["company_id"],
            product_min_qty=low,
            product_max_qty=high,
            **values,
        )

    def add_lane(self, from_store, to_store, days, unit_cost):
        """Unless it is there already."""
        ends = {
            "from_warehouse_id": self.warehouse(from_store)["id"],
            "to_warehouse_id": self.warehouse(to_store)["id"],
        }
        if not self.staff.find("shelfcast.lane", **ends):
            self.staff.create("shelfcast.lane", **ends, days=days, unit_cost=unit_cost)

    def run_scheduler(self):
        self.staff("ir.cron", "method_direct_trigger", self.staff.ref("stock.ir_cron_scheduler_action"))

    def archive_item(self, sku):
        self.staff("product.product", "action_archive", int(sku))

    def archive_supplier(self, supplier):
        self.staff("res.partner", "action_archive", vendor_id(supplier))

    def count(self, store, sku, quantity, at=None):
        place = {"product_id": int(sku), "location_id": self.warehouse(store)["lot_stock_id"]}
        found = (
            sum(quant["quantity"] for quant in self.staff.find("stock.quant", ["quantity"], **place))
            + quantity
        )
        quant = self.staff.create("stock.quant", {"inventory_mode": True}, **place, inventory_quantity=found)
        self.staff("stock.quant", "action_apply_inventory", quant)
        if at:
            self.staff.write(
                "stock.move", self.staff.find("stock.move", product_id=int(sku))[-1]["id"], date=moment(at)
            )

    def sell(self, store, sku, quantity, at=None):
        warehouse = self.warehouse(store)
        ends = [warehouse["lot_stock_id"], self.customers][:: 1 if quantity > 0 else -1]
        kind = warehouse["out_type_id" if quantity > 0 else "in_type_id"]
        picking = self.transfer(kind, *ends, sku, abs(quantity))
        self.validate(picking, at)
        return picking

    def transfer(self, kind, origin, goal, sku, quantity):
        """A draft."""
        route = {"picking_type_id": kind, "location_id": origin, "location_dest_id": goal}
        company = self.staff.get("stock.picking.type", "company_id", id=kind)
        move = route | {"product_id": int(sku), "product_uom_qty": quantity, "company_id": company}
        return self.staff.create(TRANSFER, **route, move_ids=[(0, 0, move)])

    def validate(self, picking, at=None):
        for move in self.staff.find("stock.move", ["product_uom_qty", "state"], picking_id=picking):
            if move["state"] not in ("draft", "assigned"):
                self.staff.write("stock.move", move["id"], quantity=move["product_uom_qty"])
        self.staff(TRANSFER, "button_validate", picking)
        if at:
            self.staff.write(TRANSFER, picking, date_done=moment(at))

    def documents(self, store):
        warehouse, fields = self.warehouse(store), ["name", "shelfcast_key", "state", "create_date"]
        orders = self.staff.find(
            PURCHASE, [*fields, "partner_id", "currency_id"], picking_type_id=warehouse["in_type_id"]
        )
        transfers = self.staff.find(
            TRANSFER,
            [*fields, "location_id"],
            location_dest_id=warehouse["lot_stock_id"],
            picking_type_code="internal",
        )
        found = sorted(orders + transfers, key=lambda each: each["create_date"])
        return [self._document(each, ZoneInfo(warehouse["shelfcast_timezone"])) for each in found]

    def _document(self, record, zone):
        if bought := "partner_id" in record:
            source = f"vendor {record['partner_id']}"
            names = ["product_qty", "product_uom_id", "date_planned", "price_unit"]
            lines = self.staff.find(
                "purchase.order.line", [*names, "product_id", "shelfcast_reason"], order_id=record["id"]
            )
        else:
            [source] = [
                store
                for store, each in self._warehouses.items()
                if each["lot_stock_id"] == record["location_id"]
            ]
            names = ["product_uom_qty", "product_uom", "date"]
            lines = self.staff.find(
                "stock.move", [*names, "product_id", "shelfcast_reason"], picking_id=record["id"]
            )
        units = {unit: name for name, unit in self.units.items()}
        return Document(
            record["name"],
            record["shelfcast_key"] or None,
            "purchase" if bought else "transfer",
            source,
            _STATES.get(record["state"], "confirmed"),
            {unit: name for name, unit in self.currencies.items()}.get(record.get("currency_id")),
            [
                DocumentLine(
                    str(line["product_id"]),
                    line[names[0]],
                    units[line[names[1]]],
                    line.get("price_unit"),
                    datetime.fromisoformat(f"{line[names[2]]}Z").astimezone(zone).date(),
                    line["shelfcast_reason"] or "",
                )
                for line in lines
            ],
        )

    def draft(self, store, supplier, sku, quantity, due):
        warehouse = self.warehouse(store)
        noon = datetime.combine(due, time(12), ZoneInfo(warehouse["shelfcast_timezone"]))
        unit = self.staff.get("product.product", "uom_id", id=int(sku))
        line = {
            "product_id": int(sku),
            "product_qty": quantity,
            "product_uom_id": unit,
            "date_planned": moment(noon),
        }
        order = self.staff.create(
            PURCHASE,
            partner_id=vendor_id(supplier),
            picking_type_id=warehouse["in_type_id"],
            company_id=warehouse["company_id"],
            order_line=[(0, 0, line | {"price_unit": 1})],
        )
        return self.staff.get(PURCHASE, "name", id=order)

    def record(self, reference):
        model = TRANSFER if "/" in reference else PURCHASE
        return model, self.staff.get(model, name=reference)

    def edit(self, reference, sku, quantity):
        model, record = self.record(reference)
        lines, parent, field = {
            PURCHASE: ("purchase.order.line", "order_id", "product_qty"),
            TRANSFER: ("stock.move", "picking_id", "product_uom_qty"),
        }[model]
        line = self.staff.get(lines, product_id=int(sku), **{parent: record})
        self.staff(lines, *(("write", line, {field: quantity}) if quantity else ("unlink", line)))

    def confirm(self, reference):
        self._press(reference, "confirm")

    def cancel(self, reference):
        self._press(reference, "cancel")

    def merge(self, *references):
        self.staff(PURCHASE, "action_merge", [self.record(reference)[1] for reference in references])

    def _press(self, reference, button):
        model, record = self.record(reference)
        self.staff(model, f"button_{button}" if model == PURCHASE else f"action_{button}", record)

    def delete(self, reference):
        self.cancel(reference)
        model, record = self.record(reference)
        self.staff(model, "unlink", record)

    def receipts(self, reference, state="assigned"):
        return [
            each["id"]
            for each in self.staff.find(TRANSFER, purchase_id=self.record(reference)[1], state=state)
        ]

    def postpone(self, reference, due):
        self.staff.write(TRANSFER, self.receipts(reference), scheduled_date=f"{due} 12:00:00")

    def receive(self, reference, sku, quantity, cancel_rest=False, at=None):
        [picking] = self.receipts(reference)
        move = self.staff.get("stock.move", picking_id=picking, product_id=int(sku))
        self.staff.write("stock.move", move, quantity=quantity, picked=True)
        answer = {"skip_backorder": True, "picking_ids_not_to_backorder": [picking] if cancel_rest else []}
        self.staff(TRANSFER, "button_validate", picking, context=answer)
        if at:
            self.staff.write(TRANSFER, picking, date_done=moment(at))

    def send_back(self, reference, sku, quantity, button="action_create_exchanges"):
        wizard = self.staff.create("stock.return.picking", picking_id=self.receipts(reference, "done")[0])
        line = self.staff.get("stock.return.picking.line", wizard_id=wizard, product_id=int(sku))
        self.staff.write("stock.return.picking.line", line, quantity=quantity)
        self.validate(self.staff("stock.return.picking", button, wizard)["res_id"])

    def settle(self):
        pass

    @contextmanager
    def down(self):
        with psycopg.connect(self.server.database, autocommit=True) as connection:
            connection.execute("ALTER ROLE shelfcast_reader NOLOGIN")
            try:
                yield
            finally:
                connection.execute("ALTER ROLE shelfcast_reader LOGIN")
