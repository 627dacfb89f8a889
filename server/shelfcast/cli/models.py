"""The `model` commands."""

from typing import TYPE_CHECKING, Annotated

import typer

from shelfcast.cli.configuration import with_settings
from shelfcast.cli.menu import plain_app
from shelfcast.cli.remote import SERVER, Server, client_of
from shelfcast.cli.terminal import training_bar
from shelfcast.settings import Credentials

if TYPE_CHECKING:
    from shelfcast_client.v1.model_pb2 import Model

_TRAINING_SECONDS = 6 * 3600

model = plain_app(
    name="model", help="List, retrain and roll back a running service's models.", no_args_is_help=True
)


@model.command("list")
@with_settings
def list_models(credentials: Credentials, server: Server = SERVER) -> None:
    """Show the stored models, newest first."""
    with client_of(server, credentials) as client:
        for each in client.models():
            print(_line(each))


@model.command()
@with_settings
def train(
    credentials: Credentials,
    server: Server = SERVER,
    force: Annotated[bool, typer.Option("--force", help="Take over with no trial.")] = False,
) -> None:
    """Train a new model now. It takes over if it does at least as well on the last week."""
    with client_of(server, credentials, _TRAINING_SECONDS) as client, training_bar():
        trained = client.train(force=force)
    print(_line(trained))


@model.command()
@with_settings
def use(
    version: Annotated[str, typer.Argument(help="From `shelfcast model list`, such as tcn-3.")],
    credentials: Credentials,
    server: Server = SERVER,
) -> None:
    """Go back to a stored model."""
    with client_of(server, credentials) as client:
        print(f"{client.use_model(version)} answers now.")


def _line(each: Model) -> str:
    state = "answering" if each.answering else "rejected" if each.rejected else "earlier"
    trial = f"loss {each.loss:.4f} against {each.rival_loss:.4f}" if each.HasField("loss") else "no trial"
    return f"{each.version}\t{state}\ttrained on {each.trained_on}\t{trial}"
