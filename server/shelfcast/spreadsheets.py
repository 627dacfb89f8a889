"""Keeping text from being run as a formula by the spreadsheet that opens a CSV file."""

import re

STARTS_A_FORMULA = r"^(\s*[-=+@]|[\t\r])"


def as_cell(text: str) -> str:
    return f"'{text}" if re.match(STARTS_A_FORMULA, text) else text
