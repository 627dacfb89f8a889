"""How a source writes its numbers and dates, where its values alone cannot tell."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from shelfcast.errors import InputError

SETTINGS_FILE = "shelfcast.toml"
_CHOICES = {"decimal_mark": (".", ","), "date_order": ("dmy", "mdy", "ymd")}


@dataclass(frozen=True)
class Spelling:
    decimal_mark: str | None = None
    date_order: str | None = None
    point_is_usual: bool = True  # in this kind of source, 1.234 is a little over one


def read_spelling(folder: Path) -> Spelling:
    path = folder / SETTINGS_FILE
    if not path.exists():
        return Spelling()
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {error}") from error
    for name, value in settings.items():
        if name not in _CHOICES:
            raise InputError(f"{path}: there is no setting {name!r}; the settings are {', '.join(_CHOICES)}")
        if value not in _CHOICES[name]:
            raise InputError(f"{path}: {name} is {value!r}, not one of {_CHOICES[name]}")
    return Spelling(**settings)
