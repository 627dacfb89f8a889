"""The options of `serve` that govern drafting."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class DraftingOptions:
    auto_draft: Literal["shadow", "on", "off"] = field(
        default="shadow",
        metadata={"help": "Automatic drafting, until `shelfcast drafting` sets it. Shadow only proposes."},
    )
    draft_at: str = field(
        default="05:00",
        metadata={"help": "Each store's own time for automatic drafting, unless `stores.draft_at` has one."},
    )
    max_order_value: float = field(
        default=100_000,
        metadata={"help": "An order worth more, in the currency of `suppliers`, is held back."},
    )
    max_order_growth: float = field(
        default=5,
        metadata={"help": "A line is held back at this many times what the item's past sales explain."},
    )
    stale_hours: float = field(
        default=24, metadata={"help": "Nothing is drafted from an ERP that was last synced longer ago."}
    )
    quiet_days: int = field(
        default=7, metadata={"help": "Days for which an item that a buyer cancelled or cut is not drafted."}
    )
