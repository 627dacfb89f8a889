SELECT from_warehouse_id AS sender, to_warehouse_id AS warehouse, days, unit_cost FROM shelfcast_lane
