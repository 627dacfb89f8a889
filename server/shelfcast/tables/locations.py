"""Which file or sheet holds which table."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from shelfcast.errors import InputError, blaming
from shelfcast.tables.ignored import with_guesses
from shelfcast.tables.problems import Report, shown
from shelfcast.tables.schema import REQUIRED_TABLES, TABLES
from shelfcast.tables.sheets import WORKBOOKS, Sheet
from shelfcast.tables.spelling import SETTINGS_FILE, Spelling
from shelfcast.tables.validation import plain_name

_FORMATS = (".csv", ".tsv", ".parquet", *WORKBOOKS)
_OTHER_FORMATS = (".xls", ".xlsb", ".ods", ".numbers", ".json")
_TABLE_NAMED = {plain_name(name): name for name in TABLES}


@dataclass(frozen=True)
class Locations:
    sheets: dict[str, Sheet]  # by table
    warnings: list[str]  # on the files and sheets that are not read


def locate(path: Path, spellings: Mapping[str, Spelling], report: Report) -> Locations:
    """Each table is where the settings say, or else in the file or on the sheet that is named after it.

    `path` is a folder, or one workbook.
    """
    if path.is_file() and path.suffix.lower() not in WORKBOOKS:
        raise InputError(f"{path} is neither a folder nor an .xlsx workbook: give the folder that holds it")
    files = [path] if path.is_file() else _files(path)
    data = [file for file in files if file.suffix.lower() in _FORMATS]
    tabs = {file: _tabs_of(file, report) for file in data if file.suffix.lower() in WORKBOOKS}
    stated = {name: spelling for name, spelling in spellings.items() if spelling.file or spelling.sheet}
    found = {
        name: sheet
        for name, spelling in stated.items()
        if (sheet := _stated(name, spelling, path, files, tabs, report))
    }
    offered = []
    for file in data:
        # Beside other files, a workbook that is named after a table holds that table alone.
        own = plain_name(file.stem) in _TABLE_NAMED or Sheet(file) in found.values()
        titles = tabs.get(file, []) if len(data) == 1 or not own else []
        offered += [(tab, Sheet(file, tab)) for tab in titles]
        if plain_name(file.stem) not in map(plain_name, titles):
            offered.append((file.stem, Sheet(file)))
    claimed = list(found.values())
    for title, sheet in offered:
        name = _TABLE_NAMED.get(plain_name(title))
        if name and name not in stated and sheet not in claimed and found.setdefault(name, sheet) != sheet:
            report(InputError(f"{found[name]} and {sheet} both hold the table {name}: keep one"))
    absent = [name for name in TABLES if name not in found and name not in stated]
    for file in files:
        name = _TABLE_NAMED.get(plain_name(file.stem))
        if name in absent and file.suffix.lower() in _OTHER_FORMATS:
            report(InputError(f"{file}: save it as .csv, .xlsx or .parquet"))
            absent.remove(name)
    for name in REQUIRED_TABLES:
        if name in absent:
            report(_missing(name, path, files, tabs))
    found = {name: found[name] for name in TABLES if name in found}
    return Locations(found, _unread(path, files, tabs, found, absent))


def _stated(
    name: str,
    spelling: Spelling,
    path: Path,
    files: list[Path],
    tabs: Mapping[Path, list[str]],
    report: Report,
) -> Sheet | None:
    given = plain_name(spelling.file or "")
    among = [file for file in files if not given or given in (plain_name(file.name), plain_name(file.stem))]
    sheets = [Sheet(file) for file in among]
    if spelling.sheet:
        title = plain_name(spelling.sheet)
        sheets = [
            Sheet(file, tab) for file in among for tab in tabs.get(file, []) if plain_name(tab) == title
        ]
    if len(sheets) == 1:
        return sheets[0]
    wanted = ", ".join(
        f"{key} {shown(text)}" for key in ("file", "sheet") if (text := getattr(spelling, key))
    )
    count = "more than one" if sheets else "no"
    report(
        InputError(
            f"{path} has {count} {wanted}, which {SETTINGS_FILE} gives for {name}. "
            f"{_contents(path, files, tabs)}"
        )
    )
    return None


def _missing(name: str, path: Path, files: list[Path], tabs: Mapping[Path, list[str]]) -> InputError:
    kind, wanted, folder = (
        ("sheet", f"sheet {name}", path.parent)
        if path.is_file()
        else ("file", f"{name}.csv, .xlsx or .parquet", path)
    )
    return InputError(
        f"{path} has no {wanted}. {_contents(path, files, tabs)}. "
        f'If the table has another name, put {name}.{kind} = "that name" in {folder / SETTINGS_FILE}'
    )


def _contents(path: Path, files: list[Path], tabs: Mapping[Path, list[str]]) -> str:
    sheets = {file: f"sheets {', '.join(map(shown, titles[:30]))}" for file, titles in tabs.items() if titles}
    if path in sheets:
        return f"It holds the {sheets[path]}"
    names = [file.name + (f" ({sheets[file]})" if file in sheets else "") for file in files[:30]]
    return f"It holds {', '.join(names) or 'no files'}"


def _unread(
    path: Path,
    files: list[Path],
    tabs: Mapping[Path, list[str]],
    found: Mapping[str, Sheet],
    absent: list[str],
) -> list[str]:
    """A misspelt open_order.csv would have everything on order bought again."""
    read = {sheet.path for sheet in found.values()}
    data = [file for file in files if file.suffix.lower() in _FORMATS + _OTHER_FORMATS]
    unread = {f"{path}: ignored files": [file.name for file in data if file not in {path, *read}]}
    for file in sorted(read):
        titles = [tab for tab in tabs.get(file, []) if Sheet(file, tab) not in found.values()]
        if Sheet(file) in found.values():  # one of these is the table, and the others may be notes
            titles = [tab for tab in titles if _TABLE_NAMED.get(plain_name(tab)) in absent]
        unread[f"{file}: ignored sheets"] = titles
    return [f"{place}: {with_guesses(names, absent)}" for place, names in unread.items() if names]


def _tabs_of(workbook: Path, report: Report) -> list[str]:
    from shelfcast.tables.workbooks import tabs_of  # fastexcel is slow to import

    try:
        return tabs_of(workbook)
    except InputError as error:
        if plain_name(workbook.stem) not in _TABLE_NAMED:  # reading that table will say so
            report(error)
        return []


def _files(folder: Path) -> list[Path]:
    with blaming(f"cannot read the folder {folder}"):
        return sorted(file for file in folder.iterdir() if not file.name.startswith((".", "~$")))
