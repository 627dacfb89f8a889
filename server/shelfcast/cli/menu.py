"""The list of commands, in sections. A command's code is imported only when it is asked for."""

from importlib import import_module
from inspect import cleandoc
from textwrap import indent
from typing import TYPE_CHECKING, Any

import typer
from typer.core import TyperGroup

from shelfcast.cli.commands import COMMANDS, FIRST_STEPS, SECTIONS

if TYPE_CHECKING:
    from typer._click import Command, Context, HelpFormatter

_UNWRAPPED = "\b\n"  # before a paragraph whose lines must stay as they are


def plain_app(**options: Any) -> typer.Typer:
    """Without rich, which is slow to import, and whose tracebacks would show passwords."""
    return typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False, **options)


class Menu(TyperGroup):
    def list_commands(self, ctx: Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Context, cmd_name: str) -> Command | None:
        if cmd_name in COMMANDS:
            return load(cmd_name)
        self.commands = dict.fromkeys(COMMANDS, self)  # typer's "did you mean" reads these names
        return None

    def format_commands(self, ctx: Context, formatter: HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for title, entries in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), entry.purpose) for name, entry in entries.items()])
        with formatter.section("First steps"):
            formatter.write_text(f"{_UNWRAPPED}{cleandoc(FIRST_STEPS)}")


def load(name: str) -> Command:
    entry, app = COMMANDS[name], plain_app()
    found = getattr(import_module(f"shelfcast.cli.{entry.module}"), name.replace("-", "_"))
    if isinstance(found, typer.Typer):
        app = found
    else:
        app.command(name)(found)
    command = typer.main.get_command(app)
    command.epilog = f"{_UNWRAPPED}Examples:\n{indent(cleandoc(entry.examples), '  ')}"
    return command
