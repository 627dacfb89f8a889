"""A small shop with every column of every table in use, and ways to save it."""

import csv
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time

import polars as pl
from xlsxwriter import Workbook

from shelfcast.tables.schema import TABLES
from shelfcast.tables.validation import build_tables

A, B, C = (date(2025, 3, day) for day in (4, 14, 28))
ROWS = {
    "sales": [
        (A, "Köln", "007", 3, None),
        (B, "Köln", "7", 1250.5, 0.25),
        (B, "St Ives", "NA", -2, 0),
        (C, "St Ives", "007", 1.125, 1),
        (C, "Köln", "007", 12000, None),
    ],
    "stock": [
        ("Köln", "007", 1500.5, 2, datetime(2025, 3, 29, 14, 30), 0, None),
        ("Köln", "7", -3, 0.5, None, 1200, "Recall; see memo"),
        ("St Ives", "007", 0, 0, datetime(2025, 3, 4, 6, 5), 4, None),
        ("St Ives", "NA", 8.25, None, None, None, None),
    ],
    "open_orders": [
        ("Köln", "007", 2400, C, "0042", "Brook, Ltd", "confirmed", None),
        ("St Ives", "NA", 7.5, A, "PO 9", None, "draft", "Köln"),
        ("Köln", "7", 6, B, None, "Meadow", "confirmed", None),
    ],
    "items": [
        ("007", 'Pizza 12", thin', "frozen", True, False, 90, None, 1299.99, 0.015, 2.5, 0.975),
        ("7", "Baker's crème - fresh", "dairy", False, True, None, "6", 0.5, None, None, None),
        ("NA", "Milk", "dairy", True, False, 1095, None, 2, 0.002, 1, 0.9),
    ],
    "suppliers": [
        ("007", "Brook, Ltd", 4, None, 1, 0.5, 7, "Mon Thu", 1050.25, 0, 12, 6, 2500),
        ("007", "Brook, Ltd", 4, None, 1, 0.5, 7, "Mon Thu", 999.5, 1000, 12, 6, 2500),
        ("NA", "Meadow", 14, "St Ives", None, None, 14, None, 0.125, None, None, 0.5, None),
    ],
    "supplier_closures": [("Meadow", A, B), ("Brook, Ltd", C, C), ("Meadow", C, C)],
    "overrides": [("Köln", "007", A, B, 1.5, 1000, False), (None, "NA", B, C, None, 2.5, True)],
    "prices": [("Köln", "007", A, 1299.99), (None, "007", B, 2), ("St Ives", "NA", C, 0.5)],
    "promotions": [("Köln", "007", A, B, 0.25, "flyer"), (None, "7", C, C, 0.125, "flyer")],
    "events": [(A, None, "Shrove Tuesday"), (B, "Köln", "Fair"), (C, "St Ives", "Fair")],
    "store_days": [(A, "Köln", True, None, None, -3.5, 0), (B, "Köln", False, 1840, 0.75, 12, 1.25)],
    "stores": [("Köln", "West", "Europe/Berlin", "DE", "05:30"), ("St Ives", "West", None, "GB", None)],
    "lanes": [("Köln", "St Ives", 2, 1.75), ("St Ives", "Köln", 0, 1000)],
}


def clean_tables():
    return build_tables(
        {name: pl.DataFrame(rows, TABLES[name].dtypes, orient="row") for name, rows in ROWS.items()}
    )


def grid(name):
    return [TABLES[name].dtypes.names(), *map(list, ROWS[name])]


def save_csv(path, rows, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)


def save_workbook(path, **sheets):
    """Cells keep their types. A tuple is a formula and its result."""
    with Workbook(path, {"default_date_format": "dd/mm/yyyy hh:mm", "in_memory": True}) as book:
        clock = book.add_format({"num_format": "hh:mm"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                for column, cell in enumerate(row):
                    if isinstance(cell, tuple):
                        sheet.write_formula(number, column, cell[0], None, cell[1])
                    else:
                        sheet.write(number, column, cell, *[clock] * isinstance(cell, time))


@dataclass(frozen=True)
class Habits:
    """How someone saves a table. In a workbook, cells that no habit spells out keep their types."""

    separator: str = ","
    marks: str = ""  # for thousands, if any, and for decimals
    dates: str = ""
    flags: tuple = (True, False)
    names: Callable = str
    encoding: str = "utf-8"
    line_end: str = "\r\n"
    quoting: int = csv.QUOTE_MINIMAL
    title: bool = False
    gaps: bool = False
    reverse: bool = False

    def rows(self, name):
        header, *rows = grid(name)
        rows = [[self.names(column) for column in header], *([*map(self._cell, row)] for row in rows)]
        rows = [row[::-1] if self.reverse else row for row in rows]
        if self.gaps:
            rows = [part for row in rows for part in (row, [], [None] * len(row), [" "])]
        return [["Export of 29/03/2025, all stores"], ["Page", 1], []] * self.title + rows

    def save(self, name, folder, suffix):
        path = folder / f"{self.names(name)}{suffix}"
        if suffix == ".xlsx":
            save_workbook(path, Sheet1=self.rows(name))
        else:
            dialect = {"delimiter": self.separator, "lineterminator": self.line_end, "quoting": self.quoting}
            save_csv(path, self.rows(name), self.encoding, **dialect)
        return path

    def _cell(self, value):
        if isinstance(value, bool):
            return self.flags[not value]
        if isinstance(value, date) and self.dates:
            return value.strftime(self.dates + " %H:%M" * isinstance(value, datetime))
        if isinstance(value, int | float) and self.marks:
            return f"{value:,}".translate({ord(","): self.marks[:-1], ord("."): self.marks[-1]})
        return value
