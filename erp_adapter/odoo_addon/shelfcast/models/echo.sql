-- Each draft as its document now stands. shelfcast reads it, and `write_draft` decides by it.
-- The fingerprint covers every column of the document and its lines, so any change by anyone shows.
CREATE OR REPLACE VIEW shelfcast_echo AS
SELECT draft.order_id, draft.version,
    CASE
        WHEN coalesce(document.state, 'cancel') = 'cancel'
            THEN CASE WHEN draft.withdrawn THEN 'withdrawn' ELSE 'cancelled' END
        WHEN document.state NOT IN ('draft', 'sent', 'to approve') THEN 'confirmed'
        WHEN document.fingerprint = draft.fingerprint THEN 'untouched'
        ELSE 'edited'
    END AS state,
    document.reference, warehouse.shelfcast_store AS store, warehouse.shelfcast_timezone AS timezone,
    document.source, document.lines, document.fingerprint
FROM shelfcast_draft AS draft
LEFT JOIN LATERAL (
    SELECT purchase.state, purchase.name AS reference, kind.warehouse_id,
        'vendor ' || purchase.partner_id AS source, lines.lines,
        md5(jsonb_strip_nulls(to_jsonb(purchase) - 'access_token')::text || lines.whole) AS fingerprint
    FROM purchase_order AS purchase
    JOIN stock_picking_type AS kind ON kind.id = purchase.picking_type_id,
    LATERAL (
        SELECT coalesce(jsonb_agg(jsonb_strip_nulls(to_jsonb(line)) ORDER BY line.id)::text, '') AS whole,
            jsonb_agg(jsonb_build_object(
                'sku', line.product_id::text,
                'quantity', line.product_qty * bought.factor / stocked.factor,
                'due', line.date_planned,
                'unit_cost', line.price_unit * (1 - coalesce(line.discount, 0) / 100)
                    * stocked.factor / bought.factor / nullif(purchase.currency_rate, 0),
                'reason', line.shelfcast_reason
            ) ORDER BY line.id) FILTER (WHERE line.product_id IS NOT NULL) AS lines
        FROM purchase_order_line AS line
        LEFT JOIN uom_uom AS bought ON bought.id = line.product_uom_id
        LEFT JOIN product_product AS product ON product.id = line.product_id
        LEFT JOIN product_template AS template ON template.id = product.product_tmpl_id
        LEFT JOIN uom_uom AS stocked ON stocked.id = template.uom_id
        WHERE line.order_id = purchase.id
    ) AS lines
    -- Odoo cancels an order that it merges, and the draft lives on in the other one.
    WHERE purchase.id = (
        SELECT id FROM purchase_order WHERE shelfcast_key = draft.order_id OR id = draft.merged_into_id
        ORDER BY state = 'cancel', id = draft.merged_into_id LIMIT 1
    )
    UNION ALL
    SELECT transfer.state, transfer.name, target.warehouse_id, sender.shelfcast_store, lines.lines,
        md5(jsonb_strip_nulls(to_jsonb(transfer))::text || lines.whole)
    FROM stock_picking AS transfer
    JOIN stock_location AS target ON target.id = transfer.location_dest_id
    JOIN stock_location AS origin ON origin.id = transfer.location_id
    LEFT JOIN stock_warehouse AS sender ON sender.id = origin.warehouse_id,
    LATERAL (
        SELECT coalesce(jsonb_agg(jsonb_strip_nulls(to_jsonb(move)) ORDER BY move.id)::text, '') AS whole,
            jsonb_agg(jsonb_build_object(
                'sku', move.product_id::text,
                'quantity', move.product_qty,
                'due', move.date,
                'reason', move.shelfcast_reason
            ) ORDER BY move.id) AS lines
        FROM stock_move AS move WHERE move.picking_id = transfer.id
    ) AS lines
    WHERE transfer.shelfcast_key = draft.order_id
) AS document ON true
LEFT JOIN stock_warehouse AS warehouse ON warehouse.id = document.warehouse_id;

-- Tells this database from its copies, without opening the parameters, which hold secrets.
CREATE OR REPLACE VIEW shelfcast_database AS
SELECT value AS uuid FROM ir_config_parameter WHERE key = 'database.uuid';
