"""The typed gRPC client of shelfcast. The messages and bare stubs are in `shelfcast_client.v1`."""

from shelfcast_client.answers import Answer
from shelfcast_client.client import AsyncClient, Client
from shelfcast_client.connection import ShelfcastError
from shelfcast_client.pushes import Rows
from shelfcast_client.what_if import Promotion, WhatIf

__all__ = ["Answer", "AsyncClient", "Client", "Promotion", "Rows", "ShelfcastError", "WhatIf"]
