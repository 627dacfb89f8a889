-- The transfers that tills made when their sessions closed.
SELECT picking.id AS picking, session.id AS session
FROM pos_session AS session
JOIN stock_picking AS picking ON picking.pos_session_id = session.id AND picking.pos_order_id IS NULL
WHERE session.update_stock_at_closing
