SELECT block, line.id, date_trunc('second', line.date) AS at, line.product_id AS product,
    coalesce(line.quantity_product_uom, 0) AS quantity, line.location_id AS origin, line.location_dest_id AS goal,
    line.picking_id AS picking
FROM unnest({blocks}::int[]) AS block,
LATERAL (SELECT * FROM stock_move_line WHERE id BETWEEN block * {size} AND block * {size} + ({size} - 1) OFFSET 0) AS line
WHERE line.state = 'done'
