"""Who is calling. The tokens are kept in memory, so that no call waits for the database."""

from shelfcast.errors import UnknownCallerError
from shelfcast.storage.database import Database
from shelfcast.storage.tokens import Grant, digest_of, ever_had_a_token, read_grants

_ANYONE = Grant("", frozenset({"admin"}))


class Tokens:
    """Once there has been a token, every call needs one: revoking the last must not open the door."""

    def __init__(self, database: Database) -> None:
        self._database, self._required = database, False
        self.grants: dict[bytes, Grant] = {}

    def reload(self) -> None:
        with self._database.reading() as connection:
            self.grants = read_grants(connection)
            self._required = self._required or ever_had_a_token(connection)

    def grant_for(self, authorization: str) -> Grant:
        if not self._required:
            return _ANYONE
        scheme, _, secret = authorization.partition(" ")
        if scheme.lower() != "bearer":
            raise UnknownCallerError("send a token, as the metadata `authorization: Bearer TOKEN`")
        if not (grant := self.grants.get(digest_of(secret.strip()))):
            raise UnknownCallerError("the token is unknown or revoked")
        return grant
