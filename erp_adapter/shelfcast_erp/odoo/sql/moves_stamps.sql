-- xmin is the transaction that wrote a row, so a block's stamp changes with any row in it.
SELECT id / {size} AS block, count(*) AS count, sum(xmin::text::bigint)::bigint AS stamp
FROM stock_move_line GROUP BY 1
