"""Drafts as internal transfers, and the lanes that they take."""

from odoo import fields, models
from odoo.exceptions import UserError

from .draft import replace_lines


class StockPicking(models.Model):
    _inherit = "stock.picking"

    shelfcast_key = fields.Char("shelfcast key", readonly=True, copy=False)

    _shelfcast_key_unique = models.UniqueIndex("(shelfcast_key) WHERE shelfcast_key IS NOT NULL")

    def _shelfcast_lines(self):
        return self.move_ids

    def _shelfcast_withdraw(self):
        self.action_cancel()

    def _shelfcast_write(self, draft, warehouse, lines):
        """Creates the transfer if `self` is empty."""
        sender = warehouse._shelfcast_find(draft["source"])
        if sender == warehouse or sender.company_id != warehouse.company_id:
            raise UserError(self.env._("A transfer goes between two warehouses of one company."))
        route = {
            "picking_type_id": sender.int_type_id.id,
            "location_id": sender.lot_stock_id.id,
            "location_dest_id": warehouse.lot_stock_id.id,
        }
        first = {"origin": "shelfcast", "shelfcast_key": draft["order_id"], "user_id": False}
        transfer = self or self.with_context(mail_create_nosubscribe=True).create(route | first)
        wanted = {
            product: {
                "product_uom": product.uom_id.id,
                "product_uom_qty": line["quantity"],
                "date": line["due"],
                "shelfcast_reason": line["reason"],
            }
            for product, line in lines.items()
        }
        replace_lines(transfer.move_ids, wanted, route | {"picking_id": transfer.id})


class StockMove(models.Model):
    _inherit = "stock.move"

    shelfcast_reason = fields.Text("Reason", readonly=True, copy=False)

    def _search_picking_for_assignation_domain(self):
        """Keeps Odoo's own moves out of shelfcast's drafts."""
        return [*super()._search_picking_for_assignation_domain(), ("shelfcast_key", "=", False)]


class Lane(models.Model):
    _name = "shelfcast.lane"
    _description = "Transfer lane"
    _check_company_auto = True

    from_warehouse_id = fields.Many2one("stock.warehouse", "From", required=True, ondelete="cascade")
    to_warehouse_id = fields.Many2one(
        "stock.warehouse", "To", required=True, ondelete="cascade", check_company=True
    )
    company_id = fields.Many2one(related="from_warehouse_id.company_id", store=True)
    days = fields.Integer(required=True, default=1)
    unit_cost = fields.Float("Cost per unit", required=True, help="In the company's currency.")

    _once = models.Constraint("UNIQUE(from_warehouse_id, to_warehouse_id)", "This lane exists already.")
    _sensible = models.Constraint(
        "CHECK(from_warehouse_id <> to_warehouse_id AND days BETWEEN 0 AND 365 AND unit_cost >= 0)",
        "A lane joins two different warehouses, in 0 to 365 days, at a cost of 0 or more.",
    )
