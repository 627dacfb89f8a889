"""The `drafting` command."""

from typing import Annotated, Literal

import typer

from shelfcast.cli.configuration import with_settings
from shelfcast.cli.remote import SERVER, Server, client_of
from shelfcast.settings import Credentials

Action = Literal["status", "on", "shadow", "off", "stop", "resume"]
_ACTIONS = "on, shadow and off set the daily run. stop halts all drafting until resume."


@with_settings
def drafting(
    credentials: Credentials,
    action: Annotated[Action, typer.Argument(help=_ACTIONS)] = "status",
    store: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Only this store. Repeat it for several.")
    ] = None,
    server: Server = SERVER,
) -> None:
    """Show or switch a running service's automatic drafting. It holds at once for every gateway."""
    stores = store or []
    with client_of(server, credentials) as client:
        if action in ("stop", "resume"):
            client.set_drafting(stores, stopped=action == "stop")
            print("Drafting is stopped." if action == "stop" else "Drafting is resumed.")
            return
        if action != "status":
            client.set_drafting(stores, mode=action.upper())
        print("store", "mode", "daily run", "unsent", "last run", "report", sep="\t")
        for each in client.drafting(stores):
            mode = "stopped" if each.stopped else each.Mode.Name(each.mode).lower()
            columns = (
                each.store,
                mode,
                f"at {each.draft_at}",
                f"{each.waiting} waiting",
                each.last_run,
                each.report,
            )
            print(*columns, sep="\t")
