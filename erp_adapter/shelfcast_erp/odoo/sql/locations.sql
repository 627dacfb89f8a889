-- A warehouse is a tree of locations, and all that lies in its internal ones is on hand.
SELECT id AS location, CASE WHEN usage = 'internal' THEN warehouse_id END AS warehouse,
    usage = 'customer' AS customer, usage = 'supplier' AS vendor
FROM stock_location
