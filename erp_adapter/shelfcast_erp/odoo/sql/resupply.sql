-- Routes by which one warehouse supplies another of its company. As in Odoo, a route chosen on the product
-- ranks before one on its category, and that before one on the warehouse, which has no product here.
SELECT route.supplied_wh_id AS warehouse, route.supplier_wh_id AS sender, chosen.product,
    chosen.rank, route.sequence,
    (SELECT coalesce(sum(delay), 0) FROM stock_rule WHERE route_id = route.id AND active) AS delay
FROM stock_route AS route
JOIN stock_warehouse AS sender ON sender.id = route.supplier_wh_id AND sender.active
JOIN stock_warehouse AS supplied ON supplied.id = route.supplied_wh_id AND supplied.company_id = sender.company_id,
LATERAL (
    SELECT product.id AS product, 1 AS rank
    FROM stock_route_product AS link
    JOIN product_product AS product ON product.product_tmpl_id = link.product_id
    WHERE link.route_id = route.id
    UNION ALL
    SELECT product.id, 2
    FROM stock_route_categ AS link
    JOIN product_category AS category ON '/' || category.parent_path LIKE '%/' || link.categ_id || '/%'
    JOIN product_template AS template ON template.categ_id = category.id
    JOIN product_product AS product ON product.product_tmpl_id = template.id
    WHERE link.route_id = route.id
    UNION ALL
    SELECT NULL, 3 FROM stock_route_warehouse WHERE route_id = route.id AND warehouse_id = supplied.id
) AS chosen
WHERE route.active
