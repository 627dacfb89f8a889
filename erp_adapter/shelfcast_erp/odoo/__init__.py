"""The adapter for Odoo 19. `addon` is a link, through which the addon gets into the package."""

from shelfcast_erp.odoo.adapter import Odoo

__all__ = ["Odoo"]
