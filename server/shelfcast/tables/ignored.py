"""Telling the user about names that we do not know: a near miss would change the orders unnoticed."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from shelfcast.tables.problems import ROW, shown
from shelfcast.tables.schema import Table
from shelfcast.tables.validation import plain_name

_CLOSE = 0.65
_MOST_LISTED = 20


def ignored_columns(table: Table, columns: Collection[str], source: str) -> list[str]:
    """One warning that lists the columns which `table` does not have, or none."""
    known = {plain_name(column.name): column.name for column in table.columns}
    given = {plain_name(name) for name in columns}
    ignored = [name.strip() for name in columns if name != ROW and plain_name(name) not in known]
    absent = [name for plain, name in known.items() if plain not in given]
    return [f"{source}: ignored columns: {with_guesses(ignored, absent)}"] if ignored else []


def with_guesses(ignored: Iterable[str], absent: Iterable[str]) -> str:
    """The `ignored` names as a list, led by those that are close to an `absent` one."""
    meant = {plain_name(name): name for name in absent}
    near, far = [], []
    for name in ignored:
        if close := get_close_matches(plain_name(name), meant, 1, _CLOSE):
            near.append(f"{shown(name)} (did you mean {meant[close[0]]}?)")
        else:
            far.append(shown(name))
    rest = [f"and {len(far) - _MOST_LISTED:,} more"] if len(far) > _MOST_LISTED else []
    return ", ".join(near + far[:_MOST_LISTED] + rest)
