"""Writing results to a folder, all or nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import polars as pl

from shelfcast.errors import blaming
from shelfcast.planning.outputs import OUTPUTS
from shelfcast.spreadsheets import STARTS_A_FORMULA

if TYPE_CHECKING:
    from shelfcast.planning.plan import Plan
    from shelfcast.tables.schema import Tables

_DECIMALS = 9  # keeps any real cost, and drops what binary fractions add
_PART_ROWS = 250_000  # written at a time, so that no table is ever copied whole
_UNSAFE = f"{STARTS_A_FORMULA}|^$"


def write_plan(plan: Plan, folder: Path, tables: Tables) -> None:
    from shelfcast.report.plan_page import write_plan_page  # most commands write no plan, and need no numba

    with all_or_nothing(folder) as draft:
        for name in OUTPUTS:
            write_csv(getattr(plan, name), draft / f"{name}.csv", shortest=name != "forecast")
        write_plan_page(plan, tables, draft / "report.html")


def write_csv(rows: pl.DataFrame, path: Path, *, shortest: bool = True) -> None:
    """CSV that is safe to open in a spreadsheet, with numbers in plain digits.

    Unless `shortest`, 3 is written 3.0, in a third of the time, and no figure may have over five decimals.
    """
    texts = [name for name, kind in rows.schema.items() if kind in (pl.String, pl.Categorical, pl.Enum)]
    with path.open("wb") as file:
        for first in range(0, max(rows.height, 1), _PART_ROWS):
            part = rows.slice(first, _PART_ROWS).cast(dict.fromkeys(texts, pl.String))
            unsafe = [name for name in texts if part[name].unique().str.contains(_UNSAFE).any()]
            part.with_columns(
                pl.col(unsafe).str.replace(STARTS_A_FORMULA, "'${1}").replace("", None),
                pl.col(pl.Float64).round(_DECIMALS).replace(-0.0, 0.0),
            ).write_csv(file, include_header=first == 0, float_scientific=False if shortest else None)


@contextmanager
def all_or_nothing(folder: Path) -> Iterator[Path]:
    """Give a folder to write files in. They replace their namesakes in `folder` only if all goes well."""
    with blaming(f"cannot write to {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".writing-", dir=folder) as scratch:
            new, old = Path(scratch, "new"), Path(scratch, "old")
            new.mkdir()
            old.mkdir()
            yield new
            _swap(folder, new, old)


def _swap(folder: Path, new: Path, old: Path) -> None:
    names = sorted(path.name for path in new.iterdir())
    try:
        for name in names:
            if (folder / name).is_file():
                (folder / name).replace(old / name)
            (new / name).replace(folder / name)
    except BaseException:  # Ctrl-C too: today's orders beside yesterday's forecast would mislead
        for name in names:
            if (old / name).exists():
                (old / name).replace(folder / name)
            elif not (new / name).exists():
                (folder / name).unlink()
        raise
