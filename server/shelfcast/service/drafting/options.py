"""The options of `serve` that govern drafting."""

import re
from dataclasses import dataclass
from typing import Literal

from shelfcast.errors import InputError
from shelfcast.settings import setting

_TIME_OF_DAY = r"([01]?[0-9]|2[0-3]):([0-5][0-9])(?::00)?"


@dataclass(frozen=True)
class DraftingOptions:
    """When orders are drafted, and what is held back."""

    auto_draft: Literal["shadow", "on", "off"] = setting(
        "shadow", "Automatic drafting, until `shelfcast drafting` sets it. Shadow only proposes."
    )
    draft_at: str = setting(
        "05:00", "Each store's own time for automatic drafting, unless `stores.draft_at` has one."
    )
    max_order_value: float = setting(
        100_000, "An order worth more, in the currency of `suppliers`, is held back."
    )
    max_order_growth: float = setting(
        5, "A line is held back at this many times what the item's past sales explain."
    )
    stale_hours: float = setting(24, "Nothing is drafted from an ERP that was last synced longer ago.")

    def __post_init__(self) -> None:
        if not re.fullmatch(_TIME_OF_DAY, self.draft_at):
            raise InputError(f"--draft-at is {self.draft_at!r}, and must be a time such as 05:00")
        for name in ("max_order_value", "max_order_growth", "stale_hours"):
            if not getattr(self, name) > 0:
                raise InputError(f"--{name.replace('_', '-')} must be above 0")
