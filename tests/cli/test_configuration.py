from datetime import date
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from shelfcast.cli.configuration import with_settings
from shelfcast.cli.reference import settings_page
from shelfcast.errors import InputError
from shelfcast.settings import Places, Serving


@pytest.fixture
def run(tmp_path):
    app, seen = typer.Typer(rich_markup_mode=None), []

    @app.command()
    @with_settings
    def command(places: Places, serving: Serving):
        seen.append((places, serving))

    def invoke(text, *flags, encoding="utf-8", **environment):
        (tmp_path / "shop.toml").write_bytes(text.encode(encoding))
        result = CliRunner().invoke(app, ["--config", str(tmp_path / "shop.toml"), *flags], env=environment)
        return seen.pop() if seen else result

    return invoke


def test_a_flag_beats_the_environment_which_beats_the_file(run):
    text = 'port = 1\r\nmetrics-port = 1\r\nhome = "a"\r\nas_of = 2025-03-04\r\ntoken = "for another command"'
    places, serving = run(
        text, "--port", "3", encoding="utf-8-sig", SHELFCAST_PORT="2", SHELFCAST_METRICS_PORT="2"
    )
    assert places == Places(Path("a"), port=3, metrics_port=2) and serving.as_of == date(2025, 3, 4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("prot = 1", "no setting 'prot'"), ("port = ", "not TOML"), ("[port]\na = 1", "one value")],
)
def test_a_mistake_in_the_file_is_named(run, text, cause):
    error = run(text).exception
    assert isinstance(error, InputError) and cause in str(error)


@pytest.mark.parametrize("value", ["70000", "1.5", "true", "nan"])
def test_the_files_values_are_checked_like_flags(run, value):
    result = run(f"port = {value}")
    assert result.exit_code == 2 and "--port" in result.output


def test_help_shows_no_secret(run):
    shown = run('database = "hunter2"', "--help", SHELFCAST_TRITON="hunter2").output
    assert "--database" in shown and "hunter2" not in shown
    assert "[default: 50051]" in " ".join(shown.split())


def test_the_settings_page_is_what_the_definitions_give():
    assert (Path(__file__).parents[2] / "docs/settings.md").read_text() == settings_page(), "run `make docs`"
    assert "Options(" not in settings_page(), "a group's docstring is its heading"
