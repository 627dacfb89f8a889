"""Calls to Odoo's JSON-2 API."""

import http.client
import json
from collections.abc import Mapping
from contextlib import closing
from typing import Any
from urllib.parse import urlsplit

from shelfcast.errors import InputError, UnavailableError
from shelfcast_erp.odoo.errors import SetupError

TIMEOUT_SECONDS = 120.0
NEW_KEY = "make a new one in Odoo's Settings, under shelfcast, and start with it in SHELFCAST_ERP_API_KEY"

_CONNECTIONS = {"http": http.client.HTTPConnection, "https": http.client.HTTPSConnection}


class Api:
    """It follows no redirect and uses no proxy, so the key goes to that one server."""

    def __init__(self, url: str, key: str | None) -> None:
        refusal = InputError("--erp-write-url is not Odoo's address, such as https://odoo.example.com")
        try:
            self.place = urlsplit(url)
            self._port = self.place.port
        except ValueError:
            raise refusal from None
        if self.place.scheme not in _CONNECTIONS or not self.place.hostname or "@" in self.place.netloc:
            raise refusal
        self._key = (key or "").strip()

    def call(self, database: str, model: str, method: str, arguments: Mapping[str, object]) -> Any:
        if not (self._key.isascii() and self._key.isalnum()):
            raise SetupError("rights", "Odoo's API key is missing or mistyped", NEW_KEY)
        # The address bar shows /odoo or /web, which are pages. The API is beside them.
        root = self.place.path.rstrip("/").removesuffix("/odoo").removesuffix("/web")
        headers = {"Authorization": f"Bearer {self._key}", "X-Odoo-Database": database}
        headers["Content-Type"] = "application/json"
        connect = _CONNECTIONS[self.place.scheme]
        try:
            with closing(connect(self.place.hostname or "", self._port, timeout=TIMEOUT_SECONDS)) as server:
                body = json.dumps(arguments, default=str)
                server.request("POST", f"{root}/json/2/{model}/{method}", body, headers)
                reply = server.getresponse()
                status, text = reply.status, reply.read()
        except (OSError, http.client.HTTPException) as error:
            raise UnavailableError(f"Odoo's API: {error}") from None
        return _answer(status, text, database)


def _answer(status: int, text: bytes, database: str) -> Any:
    try:
        answer = json.loads(text)
    except ValueError:
        answer = None
    else:
        if status == 200:
            return answer
    cause = str(answer.get("message", "")).partition("\n")[0] if isinstance(answer, dict) else ""
    if status == 401:
        raise SetupError("rights", "Odoo refuses the API key", NEW_KEY)
    if status >= 500 or status in (408, 409, 429):
        raise UnavailableError(f"Odoo's API: status {status} {cause}".strip())
    fix = f"check that --erp-write-url is the Odoo that serves {database}, and that the key is shelfcast's"
    raise SetupError("connection", f"Odoo's API: {cause or f'status {status}'}", fix)
