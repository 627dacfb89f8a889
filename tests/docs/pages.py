"""The manual, taken apart into prose and blocks of code."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from textwrap import dedent

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
_BLOCK = re.compile(
    r"^(?: *<!-- not run: (?P<excuse>[^\n]+) -->\n)? *```(?P<language>\w*)\n(?P<code>.*?)^ *```$", re.M | re.S
)


@dataclass(frozen=True)
class Block:
    place: str
    language: str
    code: str
    excuse: str | None  # for not being run, from `<!-- not run: WHY -->` on the line before


@cache
def blocks(page):
    text, found = page.read_text(), []
    for match in _BLOCK.finditer(text):
        language, code = match["language"], dedent(match["code"])
        if language == "console":  # commands, each followed by what it might print
            language, code = "sh", "\n".join(re.findall(r"^\$ (.*)", code, re.M))
        line = text.count("\n", 0, match.start("code"))
        found.append(Block(f"{page.name}:{line}", language, code, match["excuse"]))
    return found


@cache
def prose(page):
    return _BLOCK.sub("", page.read_text())


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def code_lines(page):
    """Each span of code in the prose, and each line of shell."""
    spans = [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose(page))]
    return spans + [
        line for block in blocks(page) if block.language == "sh" for line in shell_lines(block.code)
    ]


def shell_lines(code):
    return [re.sub(r"\s+# .*", "", line).strip() for line in code.replace("\\\n", " ").splitlines()]
