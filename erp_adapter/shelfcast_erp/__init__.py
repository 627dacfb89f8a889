"""Adapters between shelfcast and an ERP. `interface` says what one must do."""

from importlib.metadata import EntryPoint, entry_points

from shelfcast.errors import InputError
from shelfcast_erp.interface import Access, Adapter

__all__ = ["Access", "Adapter", "open_adapter"]

ENTRY_POINTS = "shelfcast.erp"
_BUILT_IN = {"odoo": "shelfcast_erp.odoo:Odoo", "postgres": "shelfcast_erp.postgres:PostgresViews"}


def open_adapter(name: str, access: Access) -> Adapter:
    adapters = {point.name: point for point in entry_points(group=ENTRY_POINTS)}
    adapters |= {name: EntryPoint(name, path, ENTRY_POINTS) for name, path in _BUILT_IN.items()}
    if name not in adapters:
        raise InputError(f"there is no ERP adapter {name!r}; the adapters are {', '.join(sorted(adapters))}")
    adapter: Adapter = adapters[name].load()(access)
    return adapter
