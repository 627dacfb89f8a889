"""The server's side of TLS, and the rule that nothing but loopback goes without."""

import ipaddress
import ssl
from pathlib import Path

import grpc

from shelfcast.errors import InputError, blaming
from shelfcast.settings import Places


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def server_credentials(places: Places) -> grpc.ServerCredentials | None:
    certificate, key, authority = places.tls_cert, places.tls_key, places.client_ca
    if not (certificate and key):
        if certificate or key or authority:
            raise InputError("TLS needs both --tls-cert and --tls-key")
        if not is_loopback(places.host):
            raise InputError(
                f"others can reach --host {places.host}, so it needs --tls-cert, --tls-key, "
                "and a token from `shelfcast token create`"
            )
        return None
    pair = _read(key, "--tls-key"), _read(certificate, "--tls-cert")
    trusted = _read(authority, "--client-ca") if authority else None
    # grpc would only say that it cannot listen.
    checker = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        checker.load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        raise InputError(
            "--tls-cert and --tls-key must be a matching pair, as PEM with no password"
        ) from None
    try:
        if authority:
            checker.load_verify_locations(authority)
    except ssl.SSLError:
        raise InputError(f"--client-ca {authority} holds no certificate as PEM") from None
    return grpc.ssl_server_credentials([pair], trusted, require_client_auth=bool(authority))


def _read(path: Path, option: str) -> bytes:
    with blaming(f"{option} {path}"):
        return path.read_bytes()
