"""Writing results to a folder, all or nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import polars as pl

from shelfcast.errors import InputError
from shelfcast.planning.outputs import OUTPUTS
from shelfcast.report.page import render_plan
from shelfcast.spreadsheets import STARTS_A_FORMULA

if TYPE_CHECKING:
    from shelfcast.planning.plan import Plan
    from shelfcast.tables.schema import Tables

_DECIMALS = 9  # keeps any real cost, and drops what binary fractions add


def write_plan(plan: "Plan", folder: Path, tables: "Tables | None" = None) -> None:
    with all_or_nothing(folder) as draft:
        for name in OUTPUTS:
            write_csv(getattr(plan, name), draft / f"{name}.csv")
        (draft / "report.html").write_text(render_plan(plan), encoding="utf-8")


def write_csv(rows: pl.DataFrame, path: Path) -> None:
    """CSV that is safe to open in a spreadsheet, with numbers in plain digits."""
    rows.with_columns(
        pl.col(pl.String).str.replace(STARTS_A_FORMULA, "'${1}").replace("", None),
        pl.col(pl.Float64).round(_DECIMALS).replace(-0.0, 0.0),
    ).write_csv(path, float_scientific=False)


@contextmanager
def all_or_nothing(folder: Path) -> Iterator[Path]:
    """Give a folder to write files in. They replace their namesakes in `folder` only if all goes well."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".writing-", dir=folder) as scratch:
            new, old = Path(scratch, "new"), Path(scratch, "old")
            new.mkdir()
            old.mkdir()
            yield new
            _swap(folder, new, old)
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror or error}") from error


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
