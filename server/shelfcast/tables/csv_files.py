"""A CSV file as a grid of text."""

import codecs
import io
import re
from itertools import islice
from pathlib import Path

import polars as pl

from shelfcast.errors import InputError
from shelfcast.tables.headers import TITLE_ROWS, find_header
from shelfcast.tables.schema import Table
from shelfcast.tables.spelling import SETTINGS_FILE, Spelling

_SEPARATORS = ",;\t|"


def read_csv(path: Path, table: Table, spelling: Spelling) -> tuple[pl.DataFrame, str]:
    """Every row of the file, from its first, and the separator under which it has the table's header."""
    data = _in_utf8(path, spelling.encoding or "UTF-8")
    top = [line.decode() for line in islice(io.BytesIO(data), TITLE_ROWS)]
    if not top:
        return pl.DataFrame(), ","
    separator = max(
        _SEPARATORS, key=lambda mark: find_header((line.split(mark) for line in top), table, spelling)[0]
    )
    data = _with_quotes_escaped(data, separator, path)
    # As wide as the longest row, so that one with too many cells can be named.
    marks = pl.scan_lines(data).select(pl.first().str.count_matches(separator, literal=True).max())
    width = marks.collect(engine="streaming").item() + 1
    # Categories take a quarter of the memory of strings.
    schema = {f"column_{n}": pl.Categorical(pl.Categories.random()) for n in range(width)}
    grid = pl.read_csv(data, has_header=False, separator=separator, schema=schema, missing_columns="insert")
    return grid, separator


def _in_utf8(path: Path, encoding: str) -> bytes:
    """With a line feed for every kind of line end."""
    try:
        data = path.read_text(encoding).encode().removeprefix(codecs.BOM_UTF8)
        if b"\0" in data[:4]:
            raise UnicodeError("UTF-16 with no byte-order mark is valid UTF-8")
    except UnicodeError as error:
        raise InputError(
            f"{path} is not {encoding} text. Save it as 'CSV UTF-8' or as .xlsx, "
            f'or name its encoding in {SETTINGS_FILE}: encoding = "cp1252" for Windows in Western '
            'languages, or "utf-16" for Excel\'s Unicode text'
        ) from error
    return data


def _with_quotes_escaped(data: bytes, separator: str, path: Path) -> bytes:
    """Tills write 12" pizza as it is, where polars needs every quote to enclose a whole cell."""
    quoted, inside = r'"[^"]*+(?:""[^"]*+)*+"', rf"[^{separator}\n]"
    # One match takes all the cells that are in order, and then one that is not.
    in_order = rf'(?:[^"]*+(?<!{inside}){quoted}(?!{inside}))*+(?:[^"]*[{separator}\n])?+'

    def escaped(found: re.Match[bytes]) -> bytes:
        before, padded, bare = found.groups(b"")
        if bare.lstrip().startswith(b'"') and bare.count(b'"') % 2:
            line = data.count(b"\n", 0, found.start(3)) + 1
            raise InputError(f"{path}, line {line}: a double quote is left open")
        return before + padded + (b'"%s"' % bare.replace(b'"', b'""') if b'"' in bare else bare)

    return re.sub(rf"({in_order})(?: *({quoted}) *(?!{inside})|({inside}*))".encode(), escaped, data)
