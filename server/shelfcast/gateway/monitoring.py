"""The plain HTTP port for Prometheus and for a container's health check."""

import socket
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, make_server

from prometheus_client.exposition import ThreadingWSGIServer, make_wsgi_app

from shelfcast.errors import blaming
from shelfcast.gateway.metrics import Metrics


class _Quiet(WSGIRequestHandler):
    timeout = 30

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def monitoring_port(metrics: Metrics, host: str, port: int) -> Iterator[int]:
    scrape = make_wsgi_app(metrics.registry)

    def answer(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        if environ["PATH_INFO"] != "/health":
            return scrape(environ, start_response)  # type: ignore[no-any-return]
        status = "200 OK" if metrics.is_working() else "503 Service Unavailable"
        start_response(status, [("Content-Type", "text/plain")])
        return [status.encode()]

    class Server(ThreadingWSGIServer):
        address_family = socket.AF_INET6 if ":" in host else socket.AF_INET

    with blaming(f"cannot listen on --metrics-port {port}"):
        server = make_server(host, port, answer, Server, _Quiet)
    with server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
