"""The `odoo-addon` command."""

import shutil
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from shelfcast.errors import InputError, blaming


def odoo_addon(folder: Annotated[Path, typer.Argument(help="A folder on Odoo's addons path.")]) -> None:
    """Copy the Odoo addon, with the Python client that it uses, into FOLDER/shelfcast."""
    addon = folder / "shelfcast"
    if addon.is_symlink() or (addon.exists() and not (addon / "lib/shelfcast_client").is_dir()):
        raise InputError(f"{addon} exists, and is not an earlier copy of the addon: give another folder")
    with blaming(f"cannot write {addon}"):
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".writing-", dir=folder) as scratch:
            _install(addon, Path(scratch, "new"), Path(scratch, "old"))
    print(f"Wrote {addon}. Install its requirements.txt with Odoo's own pip.")
    print("Then restart Odoo, and install or upgrade shelfcast under Apps.")


def _install(addon: Path, new: Path, old: Path) -> None:
    """An earlier copy stays until the new one is whole."""
    caches = shutil.ignore_patterns("__pycache__")
    shutil.copytree(str(files("shelfcast_client")), new / "lib/shelfcast_client", ignore=caches)
    shutil.copytree(str(files("shelfcast_erp") / "odoo/addon"), new, ignore=caches, dirs_exist_ok=True)
    try:
        if addon.exists():
            addon.rename(old)
        new.rename(addon)
    finally:
        if old.exists() and not addon.exists():
            old.rename(addon)
