"""The `token` commands."""

import logging
from typing import Annotated

import typer

from shelfcast.cli.configuration import with_settings
from shelfcast.cli.menu import plain_app
from shelfcast.settings import Storage

log = logging.getLogger(__name__)

token = plain_app(name="token", help="Create, list and revoke the service's tokens.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="Whose token it is, such as odoo or till-7.")]


@token.command()
@with_settings
def create(
    name: Name,
    scope: Annotated[
        list[str],
        typer.Option(metavar="NAME", help="read, push, camera, draft or admin. Repeat it for several."),
    ],
    storage: Storage,
    store: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Only this store. Repeat it for several.")
    ] = None,
) -> None:
    """Print a new token. From the first one on, every call needs a token."""
    from shelfcast.cli.stored import transaction
    from shelfcast.storage.tokens import create_token

    with transaction(storage, create=True) as connection:
        secret = create_token(connection, name, scope, store or ())
    place = "the database" if storage.database else storage.home.resolve()
    log.info("Its digest is stored in %s. Keep the token: it cannot be shown again.", place)
    print(secret)


@token.command("list")
@with_settings
def list_tokens(storage: Storage) -> None:
    """Show each token's name, scopes and stores."""
    from shelfcast.cli.stored import transaction
    from shelfcast.storage.tokens import read_grants

    with transaction(storage) as connection:
        for grant in read_grants(connection).values():
            print(
                grant.name, ",".join(sorted(grant.scopes)), ",".join(sorted(grant.stores or ["*"])), sep="\t"
            )


@token.command()
@with_settings
def revoke(name: Name, storage: Storage) -> None:
    """End a token. Every gateway refuses it within a second."""
    from shelfcast.cli.stored import transaction
    from shelfcast.storage.tokens import revoke_token

    with transaction(storage) as connection:
        revoke_token(connection, name)
    print(f"Revoked {name}.")
