-- Sales at tills that move their stock only when the session closes, and then under that moment.
SELECT block, line.id, date_trunc('second', sale.date_order) AS at, line.product_id AS product,
    line.qty AS quantity, kind.default_location_src_id AS location, sale.session_id AS session
FROM unnest({blocks}::int[]) AS block
JOIN pos_order AS sale ON sale.id BETWEEN block * {size} AND block * {size} + ({size} - 1)
JOIN pos_order_line AS line ON line.order_id = sale.id
JOIN pos_session AS session ON session.id = sale.session_id AND session.update_stock_at_closing
JOIN pos_config AS till ON till.id = session.config_id
JOIN stock_picking_type AS kind ON kind.id = till.picking_type_id
WHERE sale.state NOT IN ('draft', 'cancel') AND sale.shipping_date IS NULL
    AND NOT EXISTS (SELECT FROM stock_picking WHERE pos_order_id = sale.id)
