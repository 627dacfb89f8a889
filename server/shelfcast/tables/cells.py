"""Turning a column of cells, typed or text, into ids, numbers or flags."""

from collections.abc import Iterable

import polars as pl

from shelfcast.tables.distinct import is_text
from shelfcast.tables.problems import refuse
from shelfcast.tables.spelling import SETTINGS_FILE, Spelling

LARGEST_NUMBER = 1e9  # beyond any quantity or price; a barcode in the wrong column is larger
UNCALCULATED = "=?"  # stands for a workbook's formula that has no result yet
_EXACT_IN_A_FLOAT = {pl.Float32(): 2**24, pl.Float64(): 2**53}
_LOST_DIGITS = "was stored as a number and has lost digits: store ids as text"
_FAILED = "is a formula that failed: mend it, or empty the cell"
_DAMAGED_TEXT = {
    r"\x00": "holds a NUL character",
    r"^\d[.,]\d+[Ee]\+\d\d$": _LOST_DIGITS,
    r"^#(DIV/0!|REF!|VALUE!|NAME\?|NUM!|NULL!|SPILL!|CALC!)$": _FAILED,
}
_NOT_FOUND = "#N/A"  # what a spreadsheet's look-up gives for a value that it does not have
_BLANKS = r"^(|na|#?n/a|nan|nat|null|none|<na>|\p{Dash}|\\n)$"
_YES = r"^(true|t|yes|y|1([.,]0+)?|x|[✓✔]|j|ja|oui|s[iíì]|sim|wahr|vrai|waar|vero|verdadero)$"
_NO = r"^(false|f|no|n|0([.,]0+)?|nein|nee|nej|non|não|falsch|faux|onwaar|falso)$"
_PLAIN_NUMBER = r"^-?[0-9]+(\.[0-9]+)?$"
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
    if not text.str.contains("|".join([*_DAMAGED_TEXT, r'^$|^\s|\s$|^="|^#'])).any():
        return text
    for pattern, cause in _DAMAGED_TEXT.items():
        refuse(text.str.contains(pattern), cause)
    return text.str.strip_chars().str.replace(r'^="([^"]*)"$', "${1}").replace(["", _NOT_FOUND], None)


def as_seen(text: pl.Series) -> pl.Series:
    """One spelling for texts that look the same: accents as macOS stores them, and pasted spaces."""
    spaced = text.str.replace_all("[\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}]", "")
    return spaced.str.replace_all(r"\p{Zs}", " ").str.normalize("NFC")


def filled_in(cells: pl.Series) -> pl.Series:
    """Text in lower case, with the usual ways to write 'nothing' made null."""
    text = cells.cast(pl.String).str.strip_chars().str.to_lowercase()
    return text.set(text.str.contains(_BLANKS).fill_null(False), None)


def as_flag(cells: pl.Series) -> pl.Series:
    if cells.dtype == pl.Boolean:
        return cells
    text = filled_in(cells)
    yes = text.str.contains(_YES)
    refuse(~yes & ~text.str.contains(_NO), "is not true or false")
    return yes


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
    texts = [cells.cast(pl.String) for cells in columns if is_text(cells)]
    if not texts:
        return "."
    text = pl.concat(texts)
    if spelling.point_is_usual and not spelling.decimal_mark and text.str.contains(_PLAIN_NUMBER).all():
        return "."
    text = _tidy(text)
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
    if decimal_mark == "." and cells.str.contains(_PLAIN_NUMBER).all():
        return cells.cast(pl.Float64)
    text = _tidy(cells)
    if decimal_mark:
        values = _with_mark(text, decimal_mark)
    else:
        point, comma = _with_mark(text, "."), _with_mark(text, ",")
        refuse(
            point != comma,
            "is ambiguous: the mark may separate thousands or decimals. "
            f'Leave out thousands separators, or put decimal_mark = "." or "," in {SETTINGS_FILE}',
        )
        values = point.fill_null(comma)
    refuse(values.is_null() & text.is_not_null(), "is not a number")
    return values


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
