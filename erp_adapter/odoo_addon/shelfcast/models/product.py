"""Forecasts on the product form. They are Odoo's own copy, so the form never waits for the gateway."""

from odoo import api, fields, models

MOST_CARDS = 6


class ProductTemplate(models.Model):
    _inherit = "product.template"

    shelfcast_cards = fields.Html("Stock forecast", compute="_compute_shelfcast_cards", sanitize=False)
    shelfcast_service_level = fields.Float(
        "Service level",
        help="The wanted chance of no stock-out between two deliveries. "
        "If left at 0, the two costs decide, and without them it is 95%.",
    )
    shelfcast_holding_cost = fields.Float("Holding cost", digits=(16, 5), help="Of one unit, for one day.")
    shelfcast_shortage_cost = fields.Float("Cost of a lost sale", help="Of one unit.")
    shelfcast_shelf_life_days = fields.Integer(
        "Shelf life in days", help="No more is bought than is likely to sell in time. None if left at 0."
    )

    _shelfcast_terms_valid = models.Constraint(
        """CHECK(shelfcast_service_level < 1 AND 0 <= least(
            shelfcast_service_level, shelfcast_shelf_life_days,
            shelfcast_holding_cost, shelfcast_shortage_cost
        ))""",
        "The service level is below 100%, and no figure on the Forecast tab is negative.",
    )

    @api.depends_context("allowed_company_ids", "uid")
    def _compute_shelfcast_cards(self):
        for template in self:
            template.shelfcast_cards = template.product_variant_ids._shelfcast_cards()


class ProductProduct(models.Model):
    _inherit = "product.product"

    shelfcast_cards = fields.Html("Stock forecast", compute="_compute_shelfcast_cards", sanitize=False)

    @api.depends_context("allowed_company_ids", "uid")
    def _compute_shelfcast_cards(self):
        for product in self:
            product.shelfcast_cards = product._shelfcast_cards()

    def _shelfcast_cards(self):
        forecasts = self.env["shelfcast.forecast"]
        if not forecasts.has_access("read"):
            return False
        forecasts = forecasts.search([("product_id", "in", self.ids)])
        return forecasts[:MOST_CARDS]._cards(more=len(forecasts[MOST_CARDS:]), name_products=len(self) > 1)
