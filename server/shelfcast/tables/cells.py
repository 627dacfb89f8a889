"""Turning a column of cells, typed or text, into ids, numbers or flags."""

from collections.abc import Iterable

import polars as pl

from shelfcast.tables.problems import refuse
from shelfcast.tables.spelling import SETTINGS_FILE, Spelling

LARGEST_NUMBER = 1e9  # beyond any quantity or price; a barcode in the wrong column is larger
_EXACT_IN_A_FLOAT = {pl.Float32(): 2**24, pl.Float64(): 2**53}
_LOST_DIGITS = "was stored as a number and has lost digits: store ids as text"
_DAMAGED_TEXT = {r"\x00": "holds a NUL character", r"^\d[.,]\d+[Ee]\+\d\d$": _LOST_DIGITS}
_BLANKS = ["", "na", "n/a", "nan", "nat", "null", "none", "<na>", "-", "\N{EN DASH}", "\N{EM DASH}", "\\n"]
_YES = ["true", "t", "yes", "y", "1", "1.0", "1,0", "x", "ja", "oui", "si", "sí", "wahr", "vrai"]
_NO = ["false", "f", "no", "n", "0", "0.0", "0,0", "nein", "non", "falsch", "faux"]
_CURRENCY = r"(?:\p{Sc}|eur|usd|gbp|chf)"
_GAP = "[\\s'\N{RIGHT SINGLE QUOTATION MARK}]"


def as_text(cells: pl.Series) -> pl.Series:
    """Ids and names. A number in a typed column becomes its digits, with no '.0'."""
    if cells.dtype.is_float():
        cells = cells.fill_nan(None)
        exact = _EXACT_IN_A_FLOAT.get(cells.dtype, 2**11)  # type: ignore[call-overload]
        refuse(cells.abs() >= exact, _LOST_DIGITS)
        whole = cells.cast(pl.Int64).cast(pl.String)
        return whole.zip_with((cells % 1 == 0).fill_null(True), cells.cast(pl.String))
    refuse(cells.is_not_null() & (cells.dtype.is_temporal()), "is stored as a date: store ids as text")
    text = cells.cast(pl.String)
    seen = text.unique()
    for pattern, cause in _DAMAGED_TEXT.items():
        if seen.str.contains(pattern).any():
            refuse(text.str.contains(pattern), cause)
    if not seen.str.contains(r'^$|^\s|\s$|^="').any():
        return text
    return text.str.strip_chars().str.replace(r'^="([^"]*)"$', "${1}").replace("", None)


def filled_in(cells: pl.Series) -> pl.Series:
    """Text in lower case, with the usual ways to write 'nothing' made null."""
    text = cells.cast(pl.String).str.strip_chars().str.to_lowercase()
    return text.set(text.is_in(_BLANKS), None)


def as_flag(cells: pl.Series) -> pl.Series:
    if cells.dtype == pl.Boolean:
        return cells
    text = filled_in(cells)
    refuse(~text.is_in(_YES + _NO), "is not true or false")
    return text.is_in(_YES)


def as_number(cells: pl.Series, decimal_mark: str | None) -> pl.Series:
    """With no `decimal_mark`, a number that depends on it is refused."""
    if cells.dtype.is_numeric() or cells.dtype == pl.Boolean:
        numbers = cells.cast(pl.Float64).fill_nan(None)
        if cells.dtype == pl.Float32:  # a pack of 0.1 must not become 0.10000000149
            numbers = numbers.zip_with(numbers % 1 == 0, numbers.round_sig_figs(7))
    else:
        numbers = _read_numbers(cells.cast(pl.String), decimal_mark)
    refuse(numbers.abs() > LARGEST_NUMBER, f"is beyond the limit of {LARGEST_NUMBER:,.0f}")
    return numbers


def find_decimal_mark(columns: Iterable[pl.Series], spelling: Spelling) -> str | None:
    """The mark that the text in one table's number columns shows, or None if it could be either."""
    texts = [cells.unique() for cells in columns if cells.dtype == pl.String]
    if not texts:
        return "."
    text = _tidy(pl.concat(texts))
    point, comma = _with_mark(text, ".").is_not_null(), _with_mark(text, ",").is_not_null()
    only_point, only_comma = (point & ~comma).any(), (comma & ~point).any()
    if only_point and not only_comma:
        return "."
    if spelling.decimal_mark:
        return spelling.decimal_mark
    if only_comma and not only_point:
        return None if spelling.point_is_usual and (point & text.str.contains(r"\.")).any() else ","
    return "." if spelling.point_is_usual and not text.str.contains(",").any() else None


def _read_numbers(cells: pl.Series, decimal_mark: str | None) -> pl.Series:
    seen = cells.unique().drop_nulls()
    text = _tidy(seen)
    if decimal_mark:
        values = _with_mark(text, decimal_mark)
    else:
        point, comma = _with_mark(text, "."), _with_mark(text, ",")
        refuse(
            cells.is_in(seen.filter(point != comma).implode()),
            "is ambiguous: the mark may separate thousands or decimals. "
            f'Leave out thousands separators, or put decimal_mark = "." or "," in {SETTINGS_FILE}',
        )
        values = point.fill_null(comma)
    refuse(cells.is_in(seen.filter(values.is_null() & text.is_not_null()).implode()), "is not a number")
    return cells.replace_strict(seen, values, default=None, return_dtype=pl.Float64)


def _tidy(cells: pl.Series) -> pl.Series:
    """Without a currency sign, and with the accountants' (3) and 3- as -3."""
    return (
        filled_in(cells)
        .str.replace("\N{MINUS SIGN}", "-", literal=True)
        .str.replace(rf"^([-(]?){_CURRENCY}\s*", "${1}")
        .str.replace(rf"\s*{_CURRENCY}(\)?)$", "${1}")
        .str.replace(r"^\((.+)\)$|^(.+)-$", "-${1}${2}")
    )


def _with_mark(text: pl.Series, mark: str) -> pl.Series:
    """Null where the text is no number with this decimal mark."""
    group = "," if mark == "." else r"\."
    grouped = rf"[1-9]\d{{0,2}}(?:(?:{group}\d\d)*(?:{group}\d{{3}})+|(?:{_GAP}\d{{3}})+)"
    valid = text.str.contains(rf"^[-+]?(?:(?:\d+|{grouped})(?:[{mark}]\d*)?|[{mark}]\d+)(?:e[-+]?\d+)?\s*%?$")
    digits = text.str.replace_all(rf"{group}|{_GAP}", "").str.replace(",", ".", literal=True)
    values = digits.str.replace("%", "e-2", literal=True).cast(pl.Float64, strict=False)
    return values.set(~valid.fill_null(False), None)
