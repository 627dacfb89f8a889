import pytest

from clients.tools.generate import stale

pytestmark = pytest.mark.sdk


def test_the_committed_sdks_are_what_make_sdks_generates():
    assert stale("buf.gen.yaml") == []
