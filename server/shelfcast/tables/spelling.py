"""How a source writes its names, numbers and dates, where its values alone cannot tell."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from shelfcast.errors import InputError
from shelfcast.tables.schema import TABLES

SETTINGS_FILE = "shelfcast.toml"
_CHOICES = {"decimal_mark": (".", ","), "date_order": ("dmy", "mdy", "ymd")}
_FOR_ANY = (*_CHOICES, "encoding", "only_store")
_FOR_ONE = (*_FOR_ANY, "file", "sheet")


@dataclass(frozen=True)
class Spelling:
    decimal_mark: str | None = None
    date_order: str | None = None
    point_is_usual: bool = True  # in this kind of source, 1.234 is a little over one
    in_a_file: bool = False
    encoding: str | None = None  # of a CSV file that is not UTF-8
    only_store: str | None = None  # stands in for a required column `store`
    file: str | None = None
    sheet: str | None = None
    names: Mapping[str, str] = field(default_factory=dict)  # the user's name for our column, or "" for none
    promised: tuple[str, ...] = ()  # those of `names` that were given for this very table


def read_spellings(folder: Path) -> dict[str, Spelling]:
    """For each table, the folder's settings. Those in a section named after it come before the others."""
    path = folder / SETTINGS_FILE
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except (OSError, ValueError) as error:
        raise InputError(f"{path} is not TOML in UTF-8: {error}") from error
    shared = {name: value for name, value in settings.items() if name not in TABLES}
    every_column = {column.name for table in TABLES.values() for column in table.columns}
    listed = f"{', '.join(_FOR_ANY)}, a column or a table. Options of --config need a file of another name"
    _check(shared, {*_FOR_ANY, *every_column}, f"{path}: ", listed)
    spellings = {}
    for name, table in TABLES.items():
        own, columns = settings.get(name, {}), [column.name for column in table.columns]
        if not isinstance(own, dict):
            raise InputError(f'{path}: to name the file of {name}, write {name}.file = "..."')
        _check(own, {*_FOR_ONE, *columns}, f"{path}, [{name}]: ", ", ".join([*_FOR_ONE, *columns]))
        given = shared | own
        spellings[name] = Spelling(
            **{key: given[key] for key in _FOR_ONE if key in given},
            in_a_file=True,
            names={column: given[column] for column in columns if column in given},
            promised=tuple(column for column in columns if column in own),
        )
    return spellings


def _check(settings: Mapping[str, Any], known: set[str], place: str, listed: str) -> None:
    for name, value in settings.items():
        if name not in known:
            raise InputError(f"{place}there is no setting {name!r}; left of the = goes {listed}")
        if not isinstance(value, str) or (name in _FOR_ONE and not value.strip()):
            raise InputError(f"{place}{name} must be text in quotes")
        if value not in _CHOICES.get(name, [value]):
            raise InputError(f"{place}{name} is {value!r}, not one of {_CHOICES[name]}")
        if name == "encoding":
            try:
                "a".encode(value)
            except LookupError, ValueError:
                raise InputError(f"{place}encoding {value!r} is not one such as 'cp1252'") from None
