"""A report as one HTML file: its markup, scripts, data and plotly.js. `assets/data.js` reads the data."""

import json
import zlib
from base64 import b64encode
from collections.abc import Sequence
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import Any

import polars as pl

from shelfcast.cores import on_all_cores

type Packed = dict[str, bytes]  # deflated, by name

_ASSETS = Path(__file__).with_name("assets")
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline' blob:; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
"""


def write_page(
    path: Path,
    markup: str,
    scripts: Sequence[str],
    facts: dict[str, Any],
    lists: Packed,
    details: Packed,
) -> None:
    """`markup` and `scripts` name assets. The scripts start before the browser has read the `details`."""
    code = "\n".join(_asset(name) for name in ("data.js", "words.js", "list.js", *scripts))
    text = json.dumps(facts, ensure_ascii=False, allow_nan=False, default=str).replace("<", "\\u003c")
    with path.open("wb") as page:

        def inert(name: str, content: bytes) -> None:
            page.writelines([f'<script type="text/plain" id="{name}">'.encode(), content, b"</script>\n"])

        page.write(f"{_HEAD}<style>\n{_asset('style.css')}</style>\n{_asset(markup)}".encode())
        inert("facts", text.encode())
        for name, content in lists.items():
            inert(f"data-{name}", b64encode(content))
        page.write(f'<script>\n"use strict";\n{code}</script>\n'.encode())
        for name, content in details.items():
            inert(f"data-{name}", b64encode(content))
        inert("plotly", _plotly())


def packed(tables: dict[str, pl.DataFrame]) -> Packed:
    """Each as a JSON object with an array for each column."""

    def pack(rows: pl.DataFrame) -> bytes:
        text = BytesIO()
        rows.select(pl.all().implode()).write_ndjson(text)
        return zlib.compress(text.getbuffer(), 1)

    return dict(zip(tables, on_all_cores(pack, list(tables.values())), strict=True))


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _plotly() -> bytes:
    package = find_spec("plotly")  # found, not imported: that would take longer than the whole report
    if not package or not package.origin:
        raise ModuleNotFoundError("No module named 'plotly'")
    return (Path(package.origin).parent / "package_data" / "plotly.min.js").read_bytes()
