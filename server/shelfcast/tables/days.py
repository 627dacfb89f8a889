"""The ways in which people write a day."""

import re
from datetime import datetime, timedelta

_EXCEL_DAY_ZERO = datetime(1899, 12, 30)
_EXCEL_LAST_DAY = "2958465"  # 9999-12-31
# In English, German, French, Spanish, Italian, Dutch and Portuguese. Any start of three letters will do.
_MONTHS = (
    "january januar jänner janvier enero gennaio januari janeiro",
    "february februar février fevrier febrero febbraio februari fevereiro",
    "march märz mrz mars marzo maart mrt março",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre decembre diciembre dicembre dezembro",
)
_FILLERS = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |(?<=\d)(st|nd|rd|th|er)\b|\b(of|de) ")


def readings_of(written: list[str], order: str | None) -> dict[str, dict[str, datetime | None]]:
    """The orders of day, month and year that read the most of these days: one, unless they are ambiguous."""
    orders = ["dmy", "mdy"]
    if order == "ymd" or any(re.fullmatch(r"\d\d-\d\d-\d\d", day) for day in written):
        orders.append("ymd")
    readings = {candidate: {day: _read_day(day, candidate) for day in written} for candidate in orders}
    unread = {candidate: list(reading.values()).count(None) for candidate, reading in readings.items()}
    best = [candidate for candidate in orders if unread[candidate] == min(unread.values())]
    if order is None and not any(re.match(r"\d\d?[-/ ]", day) for day in written):
        order = "dmy"  # 03.04.2025 is 3 April wherever dates are written with points
    return {candidate: readings[candidate] for candidate in best if candidate == order or order not in best}


def _read_day(text: str, order: str) -> datetime | None:
    if re.fullmatch(r"[3-7]\d{4}([.,]\d+)?", text) or text == _EXCEL_LAST_DAY:
        seconds = round(float(text.replace(",", ".")) * 86_400)
        return _EXCEL_DAY_ZERO + timedelta(seconds=seconds)
    if compact := re.fullmatch(r"(\d{4})(\d\d)(\d\d)(?:\.0)?|(\d\d)([a-z]{3})(\d+)", text):
        text = "-".join(filter(None, compact.groups()))
    parts = re.split(r"[-/., 年月]+", _FILLERS.sub("", text).rstrip(".日"))
    if len(parts) != 3:
        return None
    if len(parts[0]) == 4 and parts[0].isdigit():
        order = "ymd"
    elif not (parts[0] + parts[1]).isdigit():
        order = "dmy" if parts[0].isdigit() else "mdy"
    year, month, day = (parts[order.index(letter)] for letter in "ymd")
    named = [n for n, names in enumerate(_MONTHS, 1) if len(month) >= 3 and f" {month}" in f" {names}"]
    try:
        full_year = int(year) + (2000 if len(year) == 2 else 0)
        return datetime(full_year, named[0] if len(named) == 1 else int(month), int(day))
    except ValueError, OverflowError:
        return None
