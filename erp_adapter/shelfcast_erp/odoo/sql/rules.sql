-- The reordering rules that Odoo's scheduler acts on. Manual ones only make suggestions.
SELECT DISTINCT warehouse_id AS warehouse, product_id AS product FROM stock_warehouse_orderpoint
WHERE active AND trigger = 'auto'
