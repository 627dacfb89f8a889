-- All that is still to leave `sender` or to reach `warehouse`, in stock units. Either may be outside.
-- Open moves, and not ordered less received, which is wrong after a return or a cancelled back order.
WITH open AS (
    SELECT * FROM stock_move WHERE state IN ('draft', 'waiting', 'confirmed', 'partially_available', 'assigned')
), held AS (
    SELECT id, usage, CASE WHEN usage IN ('internal', 'view') THEN warehouse_id END AS warehouse FROM stock_location
)
SELECT origin.warehouse AS sender,
    CASE WHEN origin.usage NOT IN ('customer', 'inventory') THEN goal.warehouse END AS warehouse,
    move.product_id AS product, move.product_qty AS quantity,
    -- A new date on the order's line does not reach its move, nor the other way round.
    date_trunc('second', greatest(move.date, line.date_planned)) AS due, move.state = 'draft' AS draft,
    coalesce(purchase.shelfcast_key, purchase.name, picking.shelfcast_key, picking.name) AS order_id,
    CASE WHEN origin.usage = 'supplier' THEN coalesce(purchase.partner_id, picking.partner_id) END AS vendor,
    CASE WHEN origin.usage = 'transit' THEN coalesce(
        (
            SELECT min(place.warehouse_id) FROM stock_move_move_rel AS link
            JOIN stock_move AS earlier ON earlier.id = link.move_orig_id
            JOIN stock_location AS place ON place.id = earlier.location_id
            WHERE link.move_dest_id = move.id
        ),
        (
            SELECT route.supplier_wh_id FROM stock_rule AS rule
            JOIN stock_route AS route ON route.id = rule.route_id WHERE rule.id = move.rule_id
        )
    ) END AS first_sender
FROM open AS move
JOIN held AS origin ON origin.id = move.location_id
-- In a route of several steps, Odoo may make the next move only when this one is done.
JOIN held AS goal ON goal.id = CASE
    WHEN move.location_final_id IS NULL OR EXISTS (
        SELECT FROM stock_move_move_rel AS link JOIN stock_move AS later ON later.id = link.move_dest_id
        WHERE link.move_orig_id = move.id AND later.state NOT IN ('done', 'cancel')
    ) THEN move.location_dest_id
    ELSE move.location_final_id
END
LEFT JOIN stock_picking AS picking ON picking.id = move.picking_id
LEFT JOIN purchase_order_line AS line ON line.id = move.purchase_line_id
LEFT JOIN purchase_order AS purchase ON purchase.id = line.order_id
WHERE origin.warehouse IS DISTINCT FROM goal.warehouse AND move.product_qty > 0
UNION ALL
-- Orders that are not confirmed have no moves yet.
SELECT NULL, goal.warehouse, line.product_id, line.product_uom_qty, date_trunc('second', line.date_planned), true,
    coalesce(purchase.shelfcast_key, purchase.name), purchase.partner_id, NULL
FROM purchase_order AS purchase
JOIN purchase_order_line AS line ON line.order_id = purchase.id
JOIN stock_picking_type AS kind ON kind.id = purchase.picking_type_id
JOIN held AS goal ON goal.id = kind.default_location_dest_id
WHERE purchase.state IN ('draft', 'sent', 'to approve') AND line.product_uom_qty > 0
