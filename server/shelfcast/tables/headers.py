"""Finding a table in a grid of text: its header, its columns and its rows."""

from collections.abc import Iterable, Sequence

import polars as pl

from shelfcast.errors import InputError
from shelfcast.tables.distinct import Distinct
from shelfcast.tables.problems import ROW, shown
from shelfcast.tables.schema import Kind, Table
from shelfcast.tables.spelling import SETTINGS_FILE, Spelling
from shelfcast.tables.validation import plain_name

TITLE_ROWS = 50  # how far down the header may be
_TOTALS = "total totals grandtotal sum summe gesamt gesamtergebnis totale totaal totalgénéral totalgeneral"

type Fit = tuple[int, int, int]  # how many required columns, known columns and names a row has


def find_header(rows: Iterable[Sequence[str | None]], table: Table, spelling: Spelling) -> tuple[Fit, int]:
    """How well the likeliest header row fits the table, and its position."""
    fits = []
    for row in rows:
        names = {plain_name(cell) for cell in row if cell} - {""}
        found = [
            column.required
            for column in table.columns
            if {plain_name(column.name), plain_name(spelling.names.get(column.name, ""))} & names
        ]
        fits.append((sum(found), len(found), len(names)))
    best = max(fits, default=(0, 0, 0))
    return best, fits.index(best) if fits else 0


def our_names(header: Sequence[str], spelling: Spelling, source: str) -> dict[str, int]:
    """The position of each named column, by the name to give it: ours, where the settings map one."""
    plain = [plain_name(name) for name in header]
    mapped: list[tuple[str, int]] = []
    unwanted: set[str] = set()
    for ours, theirs in spelling.names.items():
        if not theirs.strip():
            unwanted.add(plain_name(ours))
            continue
        at = [position for position, name in enumerate(header) if name == theirs.strip()]
        at = at or [position for position, name in enumerate(plain) if name and name == plain_name(theirs)]
        if not at and ours in spelling.promised:
            raise InputError(
                f"{source}: no column {shown(theirs)}, which {SETTINGS_FILE} gives for {ours}. "
                f"The columns found are {', '.join(shown(name) for name in header[:30] if name)}"
            )
        mapped += [(ours, position) for position in at]
    taken, used = {plain_name(ours) for ours, _ in mapped}, {position for _, position in mapped}
    others = [
        (f"{name} (replaced)" if plain[position] in taken else name, position)
        for position, name in enumerate(header)
        if name and position not in used and plain[position] not in unwanted
    ]
    positions: dict[str, int] = {}
    for name, position in sorted(mapped + others, key=lambda pair: pair[1]):
        while name in positions or name == ROW:  # kept apart, for `conform` to refuse if it is one of ours
            name += " "
        positions[name] = position
    return positions


def data_rows(grid: pl.DataFrame, top: int) -> pl.DataFrame:
    """The numbered rows below the header at `top`, less the empty ones and the header's repeats."""
    rows, header = (
        grid.with_row_index(ROW, 1).slice(top + 1),
        [(name or "").strip() for name in grid.row(top)],
    )
    # Only a row whose first cell is empty or the header's needs a closer look.
    first = next(position for position, name in enumerate(header) if name)
    cells = Distinct(rows[grid.columns[first]])
    doubtful = cells.spread(cells.values.str.strip_chars().is_in(["", header[first]])).fill_null(True)
    if not doubtful.any():
        return rows
    text = [pl.col(column).cast(pl.String).str.strip_chars().fill_null("") for column in grid.columns]
    empty = pl.all_horizontal(cell == "" for cell in text)
    repeats = pl.all_horizontal(cell == name for cell, name in zip(text, header, strict=True))
    idle = rows.filter(doubtful).filter(empty | (repeats & (sum(map(bool, header)) > 1)))
    return rows.filter(~pl.col(ROW).is_in(idle[ROW].implode()))


def without_total(rows: pl.DataFrame, table: Table) -> pl.DataFrame:
    """Leave out a last row that is labelled as the total, and lacks something that a real row has."""
    if rows.is_empty():
        return rows
    last = rows.drop(ROW).tail(1).cast(pl.String).row(0, named=True)
    cells = {plain_name(name): plain_name(cell or "") for name, cell in last.items()}
    label = next((cell for cell in cells.values() if cell), "")
    required = [cells.get(plain_name(column.name)) for column in table.columns if column.required]
    words = [cells.get(plain_name(column.name)) for column in table.columns if column.kind is Kind.TEXT]
    # In `items`, the label alone would make a whole row.
    alone = required == [label] == [word for word in words if word and not word.isdigit()]
    incomplete = "" in required or alone
    return rows.head(-1) if incomplete and label in _TOTALS.split() else rows
