"""The manual's page of settings, written from their definitions. `make docs` runs this."""

from dataclasses import fields
from enum import EnumType
from typing import Literal, get_args, get_origin, get_type_hints

from shelfcast.cli.configuration import GROUPS

_OPENING = """# Settings

<!-- Written by `make docs`, from the settings' definitions. -->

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
    lines, listed = [_OPENING], set()
    for group in GROUPS:
        lines += [
            f"## {group.__doc__.partition('.')[0]}\n",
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
