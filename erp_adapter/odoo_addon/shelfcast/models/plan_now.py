"""The button that drafts at once, and what it tells the buyer."""

from odoo import models
from odoo.exceptions import AccessError, UserError

from ..gateway import gateway


class Forecast(models.Model):
    _inherit = "shelfcast.forecast"

    def action_plan_now(self):
        """Drafts for the warehouses of the companies that the user has switched on, and refreshes them."""
        if not self.env.user.has_group("purchase.group_purchase_user"):
            raise AccessError(self.env._("Only buyers can plan."))
        warehouses = self._warehouses([("company_id", "in", self.env.companies.ids)])
        with gateway(self.env) as client:
            stores = sorted({each.store for each in client.at_risk()} & warehouses.keys())
            if not stores:  # to the gateway, that would mean all
                raise UserError(self.env._("shelfcast knows of no stock in these companies' warehouses."))
            drafted = client.draft_orders(stores)
            self._refresh(client, warehouses)
        return {
            "type": "ir.actions.client",
            "tag": "display_notification",
            "params": self._outcome(drafted) | {"next": {"type": "ir.actions.client", "tag": "soft_reload"}},
        }

    def _outcome(self, drafted):
        counts = {name: getattr(drafted, name) for name in ("created", "updated", "unchanged", "withdrawn")}
        sentences = [
            self.env._(
                "Drafts: %(created)s new, %(updated)s updated, "
                "%(unchanged)s unchanged, %(withdrawn)s withdrawn.",
                **counts,
            )
        ]
        if refused := [order.message for order in drafted.orders if order.erp_state == "refused"]:
            sentences += [self.env._("Refused by Odoo: %s.", len(refused)), *refused[:3]]
        if drafted.waiting:
            sentences.append(self.env._("Not yet in Odoo, and to be sent again: %s.", drafted.waiting))
        elif self._absent(drafted.orders):
            sentences.append(self.env._("Some did not reach this Odoo: run shelfcast doctor."))
        if drafted.erp_error:
            sentences.append(self.env._("shelfcast could not use Odoo: %s.", drafted.erp_error))
        if drafted.held:
            sentences.append(self.env._("Held back: %s.", len(drafted.held)))
            sentences += [f"{held.store}: {held.message}" for held in drafted.held[:3]]
        troubled = len(sentences) > 1
        return {
            "message": " ".join(sentences),
            "type": "warning" if troubled else "success",
            "sticky": troubled,
        }

    def _absent(self, orders):
        """As when the gateway was started with no way to write."""
        keys = [order.order_id for order in orders if order.erp_state != "refused"]
        return self.env["shelfcast.draft"].sudo().search_count([("order_id", "in", keys)]) < len(keys)
