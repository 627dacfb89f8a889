"""Checks a stock count, then prints one item's outlook and its store's orders.

python example.py STORE SKU
"""

import os
import sys
from pathlib import Path

from shelfcast_client import Client, Rows

store, sku = sys.argv[1:]
server, ca = os.environ.get("SHELFCAST_SERVER", "127.0.0.1:50051"), os.environ.get("SHELFCAST_SERVER_CA")
roots = Path(ca).read_bytes() if ca else None

with Client(server, token=os.environ.get("SHELFCAST_TOKEN"), root_certificates=roots) as client:
    # Without `skus`, the row would replace the store's whole stock. Drop `validate_only` to store it.
    count = Rows("stock", [{"store": store, "sku": sku, "on_hand": 40}], skus=[sku])
    pushed = client.push(count, validate_only=True)
    print(f"rows that a count of 40 would add: {pushed.rows_added}")

    [outlook] = client.predict_stock([(store, sku)], horizon=7)
    if outlook.error:
        sys.exit(outlook.error)
    print(f"after 7 periods: stock {outlook.residual_stock[6]}, risk {outlook.stockout_risk[6]}")

    for line in client.propose_orders([store]):
        print(f"order {line.quantity} of {line.sku} from {line.supplier}")
