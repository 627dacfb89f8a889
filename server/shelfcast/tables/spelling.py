"""How a source writes its numbers and dates, where its values alone cannot tell."""

from dataclasses import dataclass

SETTINGS_FILE = "shelfcast.toml"


@dataclass(frozen=True)
class Spelling:
    decimal_mark: str | None = None  # "." or ","
    date_order: str | None = None  # "dmy", "mdy" or "ymd"
    point_is_usual: bool = True  # with no sign of a decimal comma, 1.234 is a little over one
