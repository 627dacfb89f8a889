"""The `ray` command, kept to loopback."""

from ray._private import ray_constants, services
from ray._private.node import Node
from ray.scripts.scripts import main

if __name__ == "__main__":
    # The API server asks the cloud's metadata service for its name, even with usage statistics off.
    Node.start_api_server = lambda *_, **__: None
    # Linux's default, which lets nodes join, but without the search for this machine's outer address.
    ray_constants.ENABLE_RAY_CLUSTER = True
    services.node_ip_address_from_perspective = lambda _=None: "127.0.0.1"
    main()
