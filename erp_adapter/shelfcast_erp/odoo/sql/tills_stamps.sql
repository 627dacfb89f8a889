SELECT id / {size} AS block, count(*) AS count, sum(writer::text::bigint)::bigint AS stamp
FROM (SELECT id, xmin AS writer FROM pos_order UNION ALL SELECT order_id, xmin FROM pos_order_line) AS written
WHERE EXISTS (SELECT FROM pos_session WHERE update_stock_at_closing)
GROUP BY 1
