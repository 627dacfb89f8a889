-- The transfers of the purchase orders of the last year, from which lead times are measured.
SELECT link.stock_picking_id AS picking, purchase.id AS purchase, purchase.partner_id AS vendor,
    date_trunc('second', purchase.date_approve) AS confirmed
FROM purchase_order AS purchase
JOIN purchase_order_stock_picking_rel AS link ON link.purchase_order_id = purchase.id
WHERE purchase.date_approve > current_date - 365
