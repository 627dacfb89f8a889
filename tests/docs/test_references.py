"""Whatever the manual and the help name must exist."""

import json
import re
import tomllib
from dataclasses import fields
from functools import cache

import pytest

from shelfcast.cli.commands import COMMANDS, FIRST_STEPS
from shelfcast.cli.configuration import GROUPS, variable
from shelfcast.cli.menu import load
from tests.docs.pages import PAGES, ROOT, anchors, blocks, code_lines, prose, shell_lines

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
FLAG = r"(?<![\w-])--[a-z][a-z-]*"
# Scripts and files whose options the manual also speaks of.
OTHER_PROGRAMS = ("benchmarks/**/*.py", "deploy/*/Dockerfile", "server/shelfcast/vision/*/*training.py")


@cache
def flags(name):
    command = load(name)
    parameters = [
        each for part in (command, *getattr(command, "commands", {}).values()) for each in part.params
    ]
    return {"--help"} | {flag for each in parameters for flag in (*each.opts, *each.secondary_opts)}


@cache
def all_flags():
    text = "".join(path.read_text() for pattern in OTHER_PROGRAMS for path in ROOT.glob(pattern))
    by_typer = {
        f"--{no}{name.replace('_', '-')}" for name in re.findall(r"(\w+): ", text) for no in ("", "no-")
    }
    return {"--version", *re.findall(FLAG, text), *by_typer}.union(*map(flags, COMMANDS))


def mistakes(line):
    """In `shelfcast plan --out`, in `plan --out`, or in `--out` alone."""
    called = re.search(r"(?:^|[(|;&] *|= *)shelfcast ([a-z][\w-]*)([^|;&]*)", line)
    name, rest = called.groups() if called else line.partition(" ")[::2]
    if name in COMMANDS:
        actions, action = getattr(load(name), "commands", None), re.match(r" *([a-z]+)", rest)
        if called and actions and action and action[1] not in actions:
            return [f"{name} {action[1]}"]
        return [f"{name} {flag}" for flag in re.findall(FLAG, rest) if flag not in flags(name)]
    if called:
        return [name]
    ours = line.startswith(("--", "python -m benchmarks", "python -m shelfcast", "make "))
    return [flag for flag in re.findall(FLAG, line) if flag not in all_flags()] if ours else []


def test_the_check_finds_each_kind_of_mistake():
    wrong = [
        "shelfcast plot",
        "shelfcast token make",
        "plan shop --outt x",
        "train --horizon 3",
        "--nonsense",
    ]
    assert all(map(mistakes, wrong)) and not mistakes(
        "shelfcast token create a --scope read | tee --append b"
    )


@each_page
def test_its_commands_and_flags_exist(page):
    assert not [mistake for line in code_lines(page) for mistake in mistakes(line)]


def test_the_commands_and_flags_in_the_helps_examples_exist():
    examples = "\n".join([FIRST_STEPS, *(entry.examples for entry in COMMANDS.values())])
    assert not [mistake for line in shell_lines(examples) for mistake in mistakes(line)]


@each_page
def test_its_links_lead_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = (page.parent / path).resolve() if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert not broken


@each_page
def test_its_source_files_make_targets_and_variables_exist(page):
    code = "\n".join(code_lines(page))
    paths = re.findall(r"(?<![\w/.])(?:benchmarks|clients|erp_adapter|proto|server|tests)/[\w/.-]*", code)
    assert all(list(ROOT.glob(f"benchmarks/{name}*")) for name in re.findall(r"-m benchmarks\.(\w+)", code))
    paths += [f"server/shelfcast/{path}" for path in re.findall(r"^(?:\w+/)+\w+\.py$", code, re.M)]
    found = {path for path in paths if (ROOT / path).exists()}
    assert not [path for path in paths if not {path, path.removeprefix("server/shelfcast/")} & found]
    targets = " ".join(re.findall(r"^([\w -]+):", (ROOT / "Makefile").read_text(), re.M)).split()
    assert set(re.findall(r"^make ([\w-]+)", code, re.M)) <= set(targets)
    names = ["config", "server", "camera_url", *(each.name for group in GROUPS for each in fields(group))]
    assert set(re.findall(r"SHELFCAST_\w+", code)) <= set(map(variable, names))


@each_page
def test_its_settings_parse_and_no_command_escapes_being_run(page):
    for block in blocks(page):
        if parse := {"toml": tomllib.loads, "json": json.loads}.get(block.language):
            parse(block.code)
        elif block.language not in ("sh", "python", "sql", "text"):
            assert not re.search(r"^(shelfcast|python|make) ", block.code, re.M), f"mark {block.place} as sh"


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\(docs/([\w-]+\.md)", prose(PAGES[0]).partition("## Manual")[2])
    assert sorted(linked) == [page.name for page in PAGES[1:]]
