import re

from clients.tools.generate import ROOT, stale


def test_the_committed_stubs_and_reference_are_what_make_proto_generates():
    assert stale("buf.gen.python.yaml") == []


def test_the_reference_has_every_comment_on_the_api():
    reference = (ROOT / "docs/api-reference.md").read_text().replace(r"\|", "|")
    text = "".join(path.read_text() for path in ROOT.glob("proto/**/*.proto"))
    comments = [" ".join(line.split()) for line in re.findall(r"^ *// (.*)", text, re.MULTILINE)]
    assert len(comments) > 100 and [line for line in comments if line not in reference] == []


def test_every_link_in_the_reference_leads_to_a_heading():
    reference = (ROOT / "docs/api-reference.md").read_text()
    headings = re.findall(r"^#+ (.*)", reference, re.MULTILINE)
    links = re.findall(r"\[([\w.]+)\]\(#", reference)
    assert links and set(links) <= set(headings) and len(set(headings)) == len(headings)
