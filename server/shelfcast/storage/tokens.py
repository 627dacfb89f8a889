"""Tokens. Only their digests are stored: 256 random bits need no salt and no slow hash."""

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY

from shelfcast.errors import InputError
from shelfcast.storage.schema import metadata

SCOPES = ("read", "push", "camera", "draft", "admin")

tokens = sa.Table(
    "tokens",
    metadata,
    sa.Column("digest", sa.LargeBinary, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("scopes", ARRAY(sa.Text), nullable=False),
    sa.Column("stores", ARRAY(sa.Text)),
    sa.Column("created", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
    sa.Column("revoked", sa.DateTime(timezone=True)),
    sa.Index("one_token_a_name", "name", unique=True, postgresql_where=sa.text("revoked IS NULL")),
)


@dataclass(frozen=True)
class Grant:
    name: str
    scopes: frozenset[str]
    stores: frozenset[str] | None = None  # None is every store

    def allows(self, scope: str) -> bool:
        return not self.scopes.isdisjoint({scope, "admin", "push" if scope == "camera" else scope})


def digest_of(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()


def create_token(
    connection: sa.Connection, name: str, scopes: Collection[str], stores: Collection[str] = ()
) -> str:
    """The secret, which cannot be read again. With no `stores` it is for all of them."""
    if not (0 < len(name) <= 100 and name.isprintable()):
        raise InputError("a token's name must have 1 to 100 printable characters")
    if not scopes or not set(scopes) <= set(SCOPES):
        raise InputError(f"give --scope once or more, with one of {', '.join(SCOPES)} each time")
    if not all(store and store == store.strip() and store.isprintable() for store in stores):
        raise InputError("--store must be a store's id, with no spaces around it")
    if stores and "admin" in scopes:
        raise InputError("the scope admin covers the whole chain, so it cannot go with --store")
    if any(grant.name == name for grant in read_grants(connection).values()):
        raise InputError(f"there is already a token named {name!r}: revoke it, or choose another name")
    secret = f"shelfcast_{secrets.token_urlsafe(32)}"
    row = {"digest": digest_of(secret), "name": name, "scopes": sorted(set(scopes))}
    connection.execute(tokens.insert().values(**row, stores=sorted(set(stores)) or None))
    return secret


def revoke_token(connection: sa.Connection, name: str) -> None:
    revoke = tokens.update().filter_by(name=name, revoked=None).values(revoked=sa.func.now())
    if not connection.execute(revoke).rowcount:
        raise InputError(f"there is no token named {name!r}")


def read_grants(connection: sa.Connection) -> dict[bytes, Grant]:
    """Those in force, by digest."""
    rows = connection.execute(tokens.select().filter_by(revoked=None).order_by("name"))
    return {
        row.digest: Grant(row.name, frozenset(row.scopes), row.stores and frozenset(row.stores))
        for row in rows
    }


def ever_had_a_token(connection: sa.Connection) -> bool:
    return bool(connection.scalar(sa.select(tokens.select().exists())))
