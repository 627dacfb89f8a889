"""Odoo's copy of the gateway's forecasts."""

import json
import math
from datetime import timedelta

from odoo import api, fields, models
from odoo.tools import SQL, split_every

from ..chart import chart
from ..gateway import gateway

CURVE_DAYS = 28
OLD_AFTER = timedelta(hours=24)
_FIGURES = "on_hand, risk, risk_days, days_of_cover, runs_out, hold, as_of, read_at, curve"
_SAVE = f"""
    INSERT INTO shelfcast_forecast (warehouse_id, product_id, {_FIGURES})
    SELECT warehouse_id, product_id, {_FIGURES} FROM jsonb_populate_recordset(NULL::shelfcast_forecast, %s)
    WHERE EXISTS (SELECT FROM product_product WHERE id = product_id AND active)
    ON CONFLICT (product_id, warehouse_id) DO UPDATE
    SET ({_FIGURES}) = (SELECT {_FIGURES} FROM (SELECT excluded.*) AS fresh)
    RETURNING id
"""


class Forecast(models.Model):
    _name = "shelfcast.forecast"
    _description = "Stock forecast"
    _order = "days_of_cover, risk desc, id"
    _rec_name = "product_id"
    _log_access = False

    product_id = fields.Many2one("product.product", "Product", required=True, ondelete="cascade")
    warehouse_id = fields.Many2one("stock.warehouse", "Warehouse", required=True, ondelete="cascade")
    uom_id = fields.Many2one(related="product_id.uom_id")
    on_hand = fields.Float("On hand", digits="Product Unit", aggregator=None)
    risk = fields.Float(
        "Risk", aggregator="max", help="The chance of a lost sale, with confirmed orders only."
    )
    risk_days = fields.Integer("Within (days)", aggregator=None)
    days_of_cover = fields.Integer(aggregator="min", help="Stops at the end of the curve.")
    cover = fields.Char("Cover", compute="_compute_cover", help="How long the stock is likely to last.")
    runs_out = fields.Date("Runs out", help="The first day on which a lost sale is more likely than not.")
    hold = fields.Char("Not ordered because")
    as_of = fields.Date()
    read_at = fields.Datetime("Data from", help="When shelfcast last read Odoo before this forecast.")
    curve = fields.Json()
    card = fields.Html(compute="_compute_card", sanitize=False)

    _once = models.Constraint("UNIQUE(product_id, warehouse_id)", "One forecast a product and warehouse.")

    def _compute_cover(self):
        for forecast in self:
            days = forecast.days_of_cover
            within = self.env._("1 day") if days == 1 else self.env._("%s days", days)
            forecast.cover = within if forecast.runs_out else self.env._("Over %s days", days)

    def _compute_card(self):
        for forecast in self:
            forecast.card = forecast._cards()

    def _cards(self, more=0, name_products=False):
        values = {"forecasts": self, "more": more, "name_products": name_products}
        return self.env["ir.qweb"]._render(
            "shelfcast.cards", values | {"old": fields.Datetime.now() - OLD_AFTER}
        )

    def _chart(self):
        curve = self.curve
        return chart([self.on_hand, *curve["stock"]], [0, *curve["risk"]], self.as_of, curve["period_days"])

    @api.model
    def _refresh_on_schedule(self):
        if self.env["ir.config_parameter"].sudo().get_param("shelfcast.address"):
            with gateway(self.env) as client:
                self._refresh(client, self._warehouses([]))

    def _warehouses(self, domain):
        """Their ids, by store."""
        return {each.shelfcast_store: each.id for each in self.env["stock.warehouse"].sudo().search(domain)}

    def _refresh(self, client, warehouses):
        """By SQL, since a chain has too many series for the ORM."""
        status = client.status()
        wanted = int(self.env["ir.config_parameter"].sudo().get_param("shelfcast.risk_days", 7))
        risk_periods = math.ceil(min(max(wanted, 1), 365) / status.period_days)
        horizon = max(CURVE_DAYS // status.period_days, risk_periods)
        series = (each for each in client.at_risk() if each.store in warehouses and each.sku.isdecimal())
        kept = []
        for some in split_every(5_000, series):
            predictions = client.predict_stock([(each.store, each.sku) for each in some], horizon)
            read_at = fields.Datetime.now() - timedelta(seconds=round(predictions.data_age_seconds or 0))
            rows = [
                _figures(prediction, risk_periods, status.period_days)
                | {"warehouse_id": warehouses[each.store], "on_hand": each.on_hand, "read_at": read_at}
                | {"hold": each.hold or None}
                for each, prediction in zip(some, predictions, strict=True)
                if not prediction.error
            ]
            kept += [key for (key,) in self.env.execute_query(SQL(_SAVE, json.dumps(rows, default=str)))]
        gone = "DELETE FROM shelfcast_forecast WHERE warehouse_id = ANY(%s) AND id <> ALL(%s)"
        self.env.cr.execute(SQL(gone, list(warehouses.values()), kept))
        self.invalidate_model()


def _figures(prediction, risk_periods, period_days):
    risks = prediction.stockout_risk
    covered = sum(risk < 0.5 for risk in risks)  # the risk never falls
    runs_out = fields.Date.to_date(prediction.as_of) + timedelta(covered * period_days)
    return {
        "product_id": int(prediction.sku),
        "risk": risks[risk_periods - 1],
        "risk_days": risk_periods * period_days,
        "days_of_cover": covered * period_days,
        "runs_out": runs_out if covered < len(risks) else None,
        "as_of": prediction.as_of,
        "curve": {
            "stock": [round(units, 2) for units in prediction.residual_stock],
            "risk": [round(risk, 3) for risk in risks],
            "period_days": period_days,
        },
    }
