"""From groups of settings to a command's options. A flag beats the environment, which beats the file."""

import functools
import inspect
import tomllib
from collections.abc import Callable
from dataclasses import MISSING, Field, fields
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any, get_type_hints

import typer

from shelfcast.chain_options import ChainOptions
from shelfcast.errors import InputError, blaming
from shelfcast.service.drafting.options import DraftingOptions
from shelfcast.settings import Credentials, Erp, Places, Recipe, Serving, Storage

# Those of every command, since they share one file. The manual lists them in this order.
GROUPS: list[Any] = [Storage, Places, Serving, Recipe, Erp, ChainOptions, DraftingOptions, Credentials]


def variable(name: str) -> str:
    return f"SHELFCAST_{name.upper()}"


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Each parameter whose type is one of GROUPS becomes that class's fields, and `--config` is added."""
    parameters = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        name: each.annotation for name, each in parameters.items() if each.annotation in GROUPS
    }

    @functools.wraps(command)
    def run(config: Path | None, **given: Any) -> None:
        settings = {
            name: group(**{each.name: _plain(given.pop(each.name)) for each in fields(group)})
            for name, group in groups.items()
        }
        command(**settings, **given)

    own = [each.replace(kind=each.KEYWORD_ONLY) for name, each in parameters.items() if name not in groups]
    added = [
        _option(each, get_type_hints(group)[each.name]) for group in groups.values() for each in fields(group)
    ]
    run.__signature__ = inspect.Signature([*own, _CONFIG, *added])  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in [*own, _CONFIG, *added]}
    return run


def _option(setting: Field[Any], kind: Any) -> inspect.Parameter:
    name, default = setting.name, setting.default
    if default is MISSING:
        raise TypeError(f"the setting {name} needs a default")
    extras: dict[str, Any] = ({"metavar": "N"} if "min" in setting.metadata else {}) | dict(setting.metadata)
    if default is not None and kind is not bool:  # typer would show the file's value, which may be a secret
        extras["help"] += f"  [default: {default}]"
    if kind == date | None:
        kind, extras["formats"] = datetime | None, ["%Y-%m-%d"]
    option = typer.Option(envvar=variable(name), show_envvar=False, show_default=False, **extras)
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option]
    )


def _plain(value: object) -> object:
    return value.date() if isinstance(value, datetime) else value


def _read_file(context: typer.Context, path: Path | None) -> None:
    if not path:
        return
    try:
        with blaming(f"--config {path}"):
            given = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise InputError(f"--config {path} is not TOML in UTF-8: {error}") from None
    values = {key.replace("-", "_"): value for key, value in given.items()}
    known = {each.name for group in GROUPS for each in fields(group)}
    for key, value in values.items():
        if key not in known:
            raise InputError(
                f"{path}: there is no setting {key!r}; they are {', '.join(sorted(known))}. "
                "A folder's shelfcast.toml, on how its files are written, is read without --config"
            )
        if isinstance(value, dict | list):
            raise InputError(f"{path}: {key} must be one value, not a list or a table")
    # As text, each goes through the same checks as a flag.
    context.default_map = {key: str(value) for key, value in values.items()}


_CONFIG = inspect.Parameter(
    "config",
    inspect.Parameter.KEYWORD_ONLY,
    default=None,
    annotation=Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            envvar=variable("config"),
            show_envvar=False,
            is_eager=True,
            callback=_read_file,
            help="A TOML file of the options below. Each is also a variable, such as SHELFCAST_HOME.",
        ),
    ],
)
