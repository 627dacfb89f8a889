"""What planning needs to know of warehouses and vendors, and Odoo has no field for."""

import pytz
from odoo import api, fields, models
from odoo.addons.base.models.res_partner import _tz_get
from odoo.exceptions import UserError

WEEKDAY = "(Mon|Tue|Wed|Thu|Fri|Sat|Sun)"


class StockWarehouse(models.Model):
    _inherit = "stock.warehouse"

    shelfcast_store = fields.Char(
        "Store id",
        readonly=True,
        copy=False,
        help="The warehouse's name in shelfcast. It starts as the short name, and stays when that changes.",
    )
    shelfcast_timezone = fields.Selection(_tz_get, "Time zone", help="Decides which day a sale belongs to.")
    shelfcast_region = fields.Char("Region")
    shelfcast_draft_at = fields.Char("Draft at", help="The local time of automatic drafting, such as 05:30.")

    _shelfcast_store_unique = models.Constraint(
        "UNIQUE(shelfcast_store)", "Another warehouse has this store id."
    )
    _shelfcast_draft_at_valid = models.Constraint(
        "CHECK(shelfcast_draft_at ~ '^([01][0-9]|2[0-3]):[0-5][0-9]$')", "Write the time as 05:30."
    )

    @api.model_create_multi
    def create(self, vals_list):
        warehouses = super().create(vals_list)
        self._shelfcast_fill_in()
        return warehouses

    @api.model
    def _shelfcast_fill_in(self):
        warehouses = self.sudo().with_context(active_test=False).search([], order="id")
        for warehouse in warehouses.filtered(lambda each: not each.shelfcast_store):
            code = warehouse.code.strip()
            taken = not code or code in warehouses.mapped("shelfcast_store")
            warehouse.shelfcast_store = f"{code}-{warehouse.id}" if taken else code
            warehouse.shelfcast_timezone = warehouse.shelfcast_timezone or warehouse._shelfcast_likely_zone()

    def _shelfcast_likely_zone(self):
        """An address has the zone of whoever entered it, so the country has the last word."""
        people = (
            self.partner_id,
            self.company_id.partner_id,
            self.env.user,
            self.env.ref("base.partner_admin"),
        )
        zones = [each.tz for each in people if each.tz]
        country = self.partner_id.country_id or self.company_id.country_id
        national = pytz.country_timezones.get(country.code or "", [])
        return [*(zone for zone in zones if zone in national), *national, *zones, "UTC"][0]

    def _shelfcast_find(self, store):
        if not (warehouse := self.search([("shelfcast_store", "=", store)])):
            raise UserError(self.env._("No active warehouse has the store id %s.", store))
        return warehouse


class ResPartner(models.Model):
    _inherit = "res.partner"

    shelfcast_review_days = fields.Integer("Days between orders", help="7 if left at 0.")
    shelfcast_order_weekdays = fields.Char("Order weekdays", help="Such as Mon Thu. Any day if left empty.")
    shelfcast_min_order_value = fields.Float(
        "Minimum order value", company_dependent=True, help="In the company's currency."
    )

    _shelfcast_review_days_valid = models.Constraint(
        "CHECK(shelfcast_review_days BETWEEN 0 AND 366)", "The days between orders are 366 at most."
    )
    _shelfcast_order_weekdays_valid = models.Constraint(
        f"CHECK(shelfcast_order_weekdays ~ '^{WEEKDAY}( {WEEKDAY})*$')", "Write the weekdays as Mon Thu."
    )
