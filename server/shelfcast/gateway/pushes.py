"""From push messages to frames of text, which validation reads as it would a file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

import polars as pl
from google.protobuf.struct_pb2 import Value

from shelfcast.calls import allowed_stores
from shelfcast.errors import InputError
from shelfcast.service.intake.intake import Push
from shelfcast.service.intake.scope import Scope
from shelfcast.tables.problems import ROW, shown
from shelfcast_client.v1.data_pb2 import PushRequest

MAX_PUSH_BYTES = 1 << 30


def until_last(stream: Iterable[PushRequest]) -> Iterator[PushRequest]:
    """To the server, a stream that was cancelled can look like one that has ended."""
    request = PushRequest()
    for request in stream:
        yield request
    if not request.last:
        raise InputError("the stream's last message does not say `last`, so nothing is changed")


def read_pushes(requests: Iterable[PushRequest]) -> tuple[dict[str, Push], bool]:
    """The pushes by table, and whether any message asks only to validate."""
    frames, scopes = defaultdict(list), dict[str, Scope]()
    size, validate_only = 0, False
    for request in requests:
        if (size := size + request.ByteSize()) > MAX_PUSH_BYTES:
            raise InputError("a push may hold at most 1 GiB: split it by store or by date")
        if scopes.setdefault(request.table, scope := _scope(request)) != scope:
            raise InputError(f"{request.table}: every message of a table must state the same scope")
        if request.csv and request.rows:
            raise InputError(f"{request.table}: give rows or csv, not both")
        frames[request.table].append(_csv(request) if request.csv else _rows(request))
        validate_only |= request.validate_only
    joined = {
        name: pl.concat(parts, how="diagonal").drop(ROW).with_row_index(ROW, 1)
        for name, parts in frames.items()
    }
    return {name: Push(rows, scopes[name]) for name, rows in joined.items()}, validate_only


def _scope(request: PushRequest) -> Scope:
    first, last = (date_in(field, getattr(request, field)) for field in ("first_date", "last_date"))
    return Scope(
        tuple(request.stores), first, last, tuple(request.skus), request.whole_table, allowed=allowed_stores()
    )


def date_in(field: str, text: str) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise InputError(f"{field} {shown(text)} is not a date such as 2025-04-30") from None


def _csv(request: PushRequest) -> pl.DataFrame:
    try:
        grid = pl.read_csv(request.csv.encode(), has_header=False, infer_schema=False)
        rows = grid.slice(1).rename(
            dict(zip(grid.columns, (name or "" for name in grid.row(0)), strict=True))
        )
        return rows.filter(~pl.all_horizontal(pl.all().is_null())).with_row_index(ROW)
    except pl.exceptions.PolarsError as error:
        raise InputError(f"{request.table}: csv is not readable: {str(error).splitlines()[0]}") from None


def _rows(request: PushRequest) -> pl.DataFrame:
    """ROW keeps the height even where no row has a cell."""
    columns: dict[str, list[str | None]] = defaultdict(lambda: [None] * len(request.rows))
    for position, row in enumerate(request.rows):
        for name, value in row.fields.items():
            columns[name][position] = _text(value)
    cells = [pl.Series(name, values, pl.String) for name, values in columns.items() if name != ROW]
    return pl.DataFrame([pl.int_range(len(request.rows), dtype=pl.UInt32, eager=True).alias(ROW), *cells])


def _text(value: Value) -> str | None:
    match value.WhichOneof("kind"):
        case "string_value":
            return value.string_value
        case "number_value":
            return repr(value.number_value).removesuffix(".0")
        case "bool_value":
            return str(value.bool_value)
        case "null_value" | None:
            return None
    raise InputError("rows: a cell must be text, a number, true, false or null, not a list or an object")
