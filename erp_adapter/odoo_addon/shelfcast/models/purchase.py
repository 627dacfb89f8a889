"""Drafts as purchase orders."""

import re
from datetime import date

from odoo import Command, fields, models
from odoo.exceptions import UserError

from .draft import noon, replace_lines


class PurchaseOrder(models.Model):
    _inherit = "purchase.order"

    shelfcast_key = fields.Char("shelfcast key", readonly=True, copy=False)

    _shelfcast_key_unique = models.Constraint("UNIQUE(shelfcast_key)", "A draft's key is used once.")

    def action_merge(self):
        """Notes where drafts went. Odoo cancels all but one order of each group, and no buyer meant that."""
        groups = self.filtered(lambda order: order.state in ("draft", "sent")).grouped(
            self._prepare_grouped_data
        )
        action = super().action_merge()
        for orders in groups.values():
            gone = orders.filtered(lambda order: order.state == "cancel")
            keys = [key for key in gone.mapped("shelfcast_key") if key]
            theirs = ["|", ("order_id", "in", keys), ("merged_into_id", "in", gone.ids)]
            self.env["shelfcast.draft"].sudo().search(theirs).merged_into_id = orders - gone
        return action

    def _shelfcast_lines(self):
        return self.order_line

    def _shelfcast_withdraw(self):
        self.button_cancel()

    def _shelfcast_write(self, draft, warehouse, lines):
        """Creates the order if `self` is empty."""
        vendor = self._shelfcast_vendor(draft["source"])
        values = {
            "partner_id": vendor.id,
            "picking_type_id": warehouse.in_type_id.id,
            "currency_id": (vendor.property_purchase_currency_id or self.env.company.currency_id).id,
            "date_order": noon(draft["order_date"], warehouse),
            "fiscal_position_id": self.env["account.fiscal.position"]._get_fiscal_position(vendor).id,
            "payment_term_id": vendor.property_supplier_payment_term_id.id,
            "user_id": vendor.buyer_id.id,
        }
        self.write(values)
        first = {"company_id": self.env.company.id, "origin": "shelfcast", "shelfcast_key": draft["order_id"]}
        order = self or self.with_context(mail_create_nosubscribe=True).create(values | first)
        day = date.fromisoformat(draft["order_date"])
        wanted = {product: order._shelfcast_line(product, line, day) for product, line in lines.items()}
        replace_lines(order.order_line, wanted, {"order_id": order.id})

    def _shelfcast_vendor(self, source):
        found = re.fullmatch(r"vendor ([0-9]{1,9})", source)
        if not (vendor := self.env["res.partner"].browse(found and int(found[1])).exists()):
            raise UserError(self.env._("There is no %s.", source))
        if not vendor.active:
            raise UserError(self.env._("%s is archived.", vendor.display_name))
        return vendor

    def _shelfcast_line(self, product, line, day):
        """Unit, price and date are always given: Odoo's own guesses would change the quantity."""
        product, quantity = product.with_env(self.env), line["quantity"]
        offer = self._shelfcast_offer(product, quantity, day)
        unit = offer.product_uom_id
        in_unit = product.uom_id._compute_quantity(quantity, unit, round=False)
        if abs(in_unit - round(in_unit)) > 1e-6:  # not whole packs, and Odoo would round the fraction
            unit, in_unit = product.uom_id, quantity
        taxes = self.fiscal_position_id.map_tax(
            product.supplier_taxes_id._filter_taxes_by_company(self.company_id)
        )
        price = self.env["account.tax"]._fix_tax_included_price_company(
            offer.product_uom_id._compute_price(offer.price, unit),
            product.supplier_taxes_id,
            taxes,
            self.company_id,
        )
        price = round(
            offer.currency_id._convert(price, self.currency_id, self.company_id, day, round=False), 6
        )
        named = product.with_context(lang=self.partner_id.lang, seller_id=offer.id)
        return {
            "name": self.order_line.new()._get_product_purchase_description(named),
            "product_uom_id": unit.id,
            "product_qty": in_unit,
            "price_unit": price,
            "technical_price_unit": price,  # so that the price follows a buyer's change of quantity
            "discount": offer.discount,
            "tax_ids": [Command.set(taxes.ids)],
            "date_planned": line["due"],
            "shelfcast_reason": line["reason"],
        }

    def _shelfcast_offer(self, product, quantity, day):
        """The cheapest of the vendor's valid prices. Odoo would fall back on the cost, or on a rate of 1."""
        company = self.company_id
        offers = product._get_filtered_sellers(self.partner_id, quantity, day, product.uom_id).filtered(
            lambda offer: (
                offer.price_discounted > 0
                and offer.product_uom_id._has_common_reference(product.uom_id)
                and self._shelfcast_has_rate(offer.currency_id)
            )
        )
        if not offers or not self._shelfcast_has_rate(self.currency_id):
            raise UserError(
                self.env._(
                    "%(vendor)s has no valid price in %(currency)s "
                    "for %(quantity)g of %(product)s on %(day)s.",
                    vendor=self.partner_id.display_name,
                    currency=self.currency_id.name,
                    quantity=quantity,
                    product=product.display_name,
                    day=day,
                )
            )
        return min(
            offers,
            key=lambda offer: offer.currency_id._convert(
                offer.price_discounted, company.currency_id, company, day, round=False
            ),
        )

    def _shelfcast_has_rate(self, currency):
        rates = [("currency_id", "=", currency.id), ("company_id", "in", [False, self.company_id.root_id.id])]
        return currency == self.company_id.currency_id or self.env["res.currency.rate"].search_count(rates, 1)


class PurchaseOrderLine(models.Model):
    _inherit = "purchase.order.line"

    # Apart from the description, which the vendor sees.
    shelfcast_reason = fields.Text("Reason", readonly=True, copy=False)


class StockRule(models.Model):
    _inherit = "stock.rule"

    def _make_po_get_domain(self, company_id, values, partner):
        """Keeps Odoo's scheduler from adding to shelfcast's drafts."""
        return (*super()._make_po_get_domain(company_id, values, partner), ("shelfcast_key", "=", False))
