"""The typed gRPC client of shelfcast. The messages and bare stubs are in `shelfcast_client.v1`."""

from shelfcast_client.client import Client, ShelfcastError
from shelfcast_client.pushes import Rows

__all__ = ["Client", "Rows", "ShelfcastError"]
