"""The manual's page of commands and settings, written from their definitions. `make docs` runs this."""

from dataclasses import fields
from enum import EnumType
from typing import Literal, get_args, get_origin, get_type_hints

from shelfcast.cli.commands import COMMANDS
from shelfcast.cli.configuration import GROUPS

_OPENING = """# Commands and settings

<!-- Written by `make docs`, from the definitions of the commands and the settings. -->

## Commands

`shelfcast COMMAND --help` gives a command's options, with examples.

| Command | Does |
|---|---|
{commands}

Results go to standard output. Warnings and progress go to standard error: a bar on a terminal, and a line now
and then anywhere else. Files are replaced only once the new ones are whole, so a failure or an interrupt
leaves the old ones.

| Exit status | Means |
|---|---|
| 0 | Success. Also `serve`, a running `demo` and `watch` on a camera, when they are stopped. |
| 2 | Bad input, or a server that cannot be used. The message gives the cause. |
| 130, 143 | Stopped by Ctrl-C, or by SIGTERM |

## Settings

Each setting can be given in three ways. The first that is present wins.

| Way | Example |
|---|---|
| A flag | `--metrics-port 9464` |
| The environment | `SHELFCAST_METRICS_PORT=9464` |
| A TOML file, named by `--config` or `SHELFCAST_CONFIG` | `metrics_port = 9464` |

All commands share the file, and each reads the keys that its `--help` lists. An unknown key is refused.
A relative path starts at the working folder. Anyone on a machine can read a command line, so keep
passwords, keys and tokens in the environment or the file. Commands that manage a running service find it
by `--server` or `SHELFCAST_SERVER`, which is not a key of the file.
"""


def settings_page() -> str:
    commands = "\n".join(f"| `{name}` | {entry.purpose} |" for name, entry in COMMANDS.items())
    lines, listed = [_OPENING.format(commands=commands)], set()
    for group in GROUPS:
        lines += [
            f"### {group.__doc__.partition('.')[0]}\n",
            "| Setting | Default | Meaning |",
            "|---|---|---|",
        ]
        for each in fields(group):
            if each.name not in listed:
                listed.add(each.name)
                default = "" if each.default is None else f"`{each.default}`"
                choices = _choices(get_type_hints(group)[each.name])
                lines.append(f"| `{each.name}` | {default} | {choices}{each.metadata['help']} |")
        lines.append("")
    return "\n".join(lines)


def _choices(kind: object) -> str:
    literal = next((each for each in (kind, *get_args(kind)) if get_origin(each) is Literal), None)
    words: list[object] = list(kind if isinstance(kind, EnumType) else get_args(literal))
    return f"One of {', '.join(f'`{word}`' for word in words)}. " if words else ""


if __name__ == "__main__":
    print(settings_page(), end="")
