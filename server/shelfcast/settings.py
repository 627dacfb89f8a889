"""Settings, each defined once. A field is a flag, an environment variable, a file's key and its docs.

In a field's metadata, `help` is required. `metavar`, `min` and `max` are optional.
"""

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, Literal

LOOPBACK, PORT = "127.0.0.1", 50051


def setting(default: object, help: str, **more: object) -> Any:
    return field(default=default, metadata={"help": help, **more})


@dataclass(frozen=True)
class Storage:
    """Where shelfcast keeps its own data."""

    home: Path = setting(
        Path(".shelfcast"), "The folder for its own database and its servers' logs.", metavar="DIR"
    )
    database: str | None = setting(
        None, "A PostgreSQL to use instead of its own. Never the ERP's database.", metavar="URL"
    )


@dataclass(frozen=True)
class Places(Storage):
    """Where the service is reached, and what it stands on."""

    triton: str | None = setting(
        None,
        "A Triton to use instead of its own, or several replicas with commas between.",
        metavar="HOST:PORT",
    )
    host: str = setting(LOOPBACK, "The address to listen on. Any but loopback needs TLS and a token.")
    port: int = setting(PORT, "The gRPC port; 0 takes a free one.", min=0, max=65535)
    tls_cert: Path | None = setting(None, "The server's certificate chain, as PEM.", metavar="FILE")
    tls_key: Path | None = setting(None, "Its private key, as PEM.", metavar="FILE")
    client_ca: Path | None = setting(
        None, "Accept only clients with a certificate from this authority.", metavar="FILE"
    )
    metrics_host: str = setting(LOOPBACK, "The address for /metrics and /health, which need no token.")
    metrics_port: int | None = setting(None, "Serve /metrics and /health on this port.", min=0, max=65535)


@dataclass(frozen=True)
class Serving:
    """What the service answers with."""

    as_of: date | None = setting(
        None, "Pins today's date. Otherwise it turns at midnight in each store.", metavar="DATE"
    )
    period: Literal["day", "week"] | None = setting(None, "Forecast by day (default) or by week.")
    log_format: Literal["text", "json"] | None = setting(
        None, "By default, text on a terminal and JSON lines anywhere else."
    )


@dataclass(frozen=True)
class Recipe:
    """How to train. What is left open has its default, and any stored model matches it."""

    model: str | None = setting(None, "The model to train; tcn by default.", metavar="NAME")
    steps: int | None = setting(
        None, "Training steps. By default they grow with the history.", min=1, max=10**9
    )
    seed: int | None = setting(None, "Seeds the training; 0 by default.", min=0, max=2**32 - 1)
    retrain_days: int = setting(7, "Days between retrainings; 0 for never.", min=0, max=3650)


@dataclass(frozen=True)
class Erp:
    """The ERP to read and to draft in."""

    erp: str | None = setting(None, "The ERP adapter: odoo, postgres, or an installed one.", metavar="NAME")
    erp_url: str | None = setting(None, "The ERP's database, under a role that only reads.", metavar="URL")
    erp_write_url: str | None = setting(
        None,
        "Odoo's address, or the ERP's database under the role that writes the outbox. "
        "Without it nothing is written to the ERP.",
        metavar="URL",
    )
    erp_api_key: str | None = setting(None, "Odoo's API key. Best set in the environment.", metavar="KEY")
    sync_seconds: int = setting(60, "Time between syncs of the ERP.", min=1, max=10**6)


@dataclass(frozen=True)
class Credentials:
    """How a command proves itself to a running service."""

    token: str | None = setting(None, "A token from `shelfcast token create`. Best set in the environment.")
    tls: bool = setting(False, "Use TLS, and trust the public certificate authorities.")
    server_ca: Path | None = setting(
        None, "Use TLS, and trust a server certificate from this authority.", metavar="FILE"
    )
    client_cert: Path | None = setting(None, "A certificate for mutual TLS, as PEM.", metavar="FILE")
    client_key: Path | None = setting(None, "Its private key, as PEM.", metavar="FILE")
