"""The key of each draft, and the only door through which shelfcast writes."""

import logging
from datetime import date, datetime, time

import psycopg2
import pytz
from odoo import api, fields, models
from odoo.exceptions import AccessError, ConcurrencyError, UserError
from odoo.tools import SQL, config, file_open

_logger = logging.getLogger(__name__)

DOCUMENTS = {"purchase": "purchase.order", "transfer": "stock.picking"}


class Draft(models.Model):
    """It outlives its document, so that a deleted order is not made again."""

    _name = "shelfcast.draft"
    _description = "shelfcast draft"
    _rec_name = "order_id"

    order_id = fields.Char(required=True)
    version = fields.Integer(required=True)
    withdrawn = fields.Boolean()
    fingerprint = fields.Char(help="Of the document as shelfcast left it.")
    merged_into_id = fields.Many2one("purchase.order", index="btree_not_null")

    _order_id_unique = models.Constraint("UNIQUE(order_id)", "A draft's key is used once.")

    @api.model
    def _create_echo_view(self):
        with file_open("shelfcast/models/echo.sql") as script:
            self.env.cr.execute(script.read())

    @api.model
    def describe(self):
        """For `shelfcast doctor`."""
        return {
            "database": self._database(),
            "may_draft": self.env.user.has_group("shelfcast.group_drafter"),
            "may_confirm": any(self.env[name].has_access("write") for name in DOCUMENTS.values()),
            "workers": config["workers"],
        }

    @api.model
    def write_draft(self, database, draft):
        """Create, update or withdraw a draft, unless it is no longer shelfcast's. Returns its echo."""
        if not self.env.user.has_group("shelfcast.group_drafter"):
            raise AccessError(self.env._("This user is not in the group 'shelfcast: write drafts'."))
        if database != self._database():
            raise UserError(self.env._("This is not the database that shelfcast reads."))
        drafts, order_id = self.sudo(), draft["order_id"]
        try:
            with self.env.cr.savepoint():
                drafts._locked(order_id)._apply(draft)
        except (psycopg2.OperationalError, ConcurrencyError):
            raise  # Odoo starts the request again
        except Exception as refusal:  # another addon's fault with one draft must not hold up the others
            if not isinstance(refusal, UserError):
                _logger.exception("The draft %s could not be written", order_id)
            return {
                "order_id": order_id,
                "version": draft["version"],
                "state": "refused",
                "message": str(refusal).partition("\n")[0],
            }
        return drafts._echo(order_id)

    def _database(self):
        return self.env["ir.config_parameter"].sudo().get_param("database.uuid")

    def _locked(self, order_id):
        """If another transaction has written the key since this one began, Odoo starts the request again."""
        [(key,)] = self.env.execute_query(
            SQL(
                """INSERT INTO shelfcast_draft (order_id, version) VALUES (%s, 0)
                ON CONFLICT (order_id) DO UPDATE SET version = shelfcast_draft.version RETURNING id""",
                order_id,
            )
        )
        return self.browse(key)

    def _apply(self, draft):
        if self.version >= draft["version"]:
            return
        document = self.env[DOCUMENTS[draft["kind"]]].search([("shelfcast_key", "=", self.order_id)])
        if self.version:
            # Locked first: whatever a buyer saves from now on waits, and is not overwritten.
            for rows in (document, document._shelfcast_lines()):
                table = SQL.identifier(rows._table)
                self.env.cr.execute(SQL("SELECT FROM %s WHERE id = ANY(%s) FOR UPDATE", table, rows.ids))
            if self._echo(self.order_id)["state"] != "untouched" or not document:
                return
        if not draft["lines"]:
            if document:
                document._shelfcast_withdraw()
                document.message_post(body=self.env._("Withdrawn by shelfcast: it is no longer needed."))
            self.write({"version": draft["version"], "withdrawn": True, "fingerprint": False})
            return
        warehouse = self.env["stock.warehouse"]._shelfcast_find(draft["store"])
        lines = self._checked_lines(draft["lines"], warehouse)
        document.with_company(warehouse.company_id)._shelfcast_write(draft, warehouse, lines)
        self.write({"version": draft["version"], "fingerprint": self._echo(self.order_id)["fingerprint"]})
        self.flush_recordset()

    def _checked_lines(self, lines, warehouse):
        """By product. Odoo itself would accept archived products, and other companies'."""
        ids = [int(line["sku"]) for line in lines if line["sku"].isdecimal() and len(line["sku"]) < 10]
        products = {str(each.id): each for each in self.env["product.product"].browse(ids).exists()}
        checked = {}
        for line in lines:
            if not (product := products.get(line["sku"])):
                raise UserError(self.env._("There is no product with the id %s.", line["sku"]))
            if not (product.active and product.product_tmpl_id.active):
                raise UserError(self.env._("%s is archived.", product.display_name))
            if not product.filtered_domain(product._check_company_domain(warehouse.company_id)):
                raise UserError(self.env._("%s belongs to another company.", product.display_name))
            if product in checked or not 0 < line["quantity"] < 1e12:
                raise UserError(self.env._("%s needs one line, with a quantity.", product.display_name))
            quantity = max(product.uom_id.round(line["quantity"]), product.uom_id.rounding)
            checked[product] = line | {"quantity": quantity, "due": noon(line["due"], warehouse)}
        return checked

    def _echo(self, order_id):
        self.env.cr.flush()
        query = SQL("SELECT to_jsonb(echo) FROM shelfcast_echo AS echo WHERE order_id = %s", order_id)
        return self.env.execute_query(query)[0][0]


def noon(day, warehouse):
    """Odoo keeps moments, in UTC. Noon in the store is the same day for colleagues in most other zones."""
    local = datetime.combine(date.fromisoformat(day), time(12))
    zone = pytz.timezone(warehouse.shelfcast_timezone or "UTC")  # as the reader takes it
    return zone.localize(local).astimezone(pytz.utc).replace(tzinfo=None)


def replace_lines(old, wanted, parent):
    """`wanted` holds values by product. Lines are changed in place, since a buyer may have them open."""
    by_product = old.grouped("product_id")
    old.filtered(lambda line: line.product_id not in wanted).unlink()
    for product in wanted.keys() & by_product.keys():
        by_product[product].write(wanted[product])
    new = [product for product in wanted if product not in by_product]
    old.create([wanted[product] | parent | {"product_id": product.id} for product in new])
