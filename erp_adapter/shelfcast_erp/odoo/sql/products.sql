WITH on_order AS (
    SELECT id FROM stock_route WHERE active
        AND id IN (SELECT res_id FROM ir_model_data WHERE module = 'stock' AND name = 'route_warehouse0_mto')
)
SELECT product.id AS product, concat_ws(' ', '[' || product.default_code || ']', template.name ->> 'en_US') AS name,
    category.complete_name AS category, product.active AND template.active AS active,
    coalesce(template.purchase_ok, false) AS bought,
    template.id IN (SELECT product_id FROM stock_route_product WHERE route_id IN (TABLE on_order)) OR EXISTS (
        SELECT FROM stock_route_categ
        WHERE route_id IN (TABLE on_order) AND '/' || category.parent_path LIKE '%/' || categ_id || '/%'
    ) AS to_order,
    -- Odoo's own weights, volumes and lengths. A unit that the shop defined, such as a sack, is counted.
    unit.id IN (SELECT res_id FROM ir_model_data WHERE module = 'uom' AND model = 'uom.uom')
        AND split_part(unit.parent_path, '/', 1)::int NOT IN (
            SELECT res_id FROM ir_model_data WHERE module = 'uom' AND name = 'product_uom_unit'
        ) AS fractional,
    CASE WHEN template.list_price > 0 THEN template.list_price END AS price,
    nullif(template.shelfcast_shelf_life_days, 0) AS shelf_life_days,
    nullif(template.shelfcast_service_level, 0) AS service_level,
    -- One cost alone would make the other seem to be nothing.
    CASE WHEN template.shelfcast_shortage_cost > 0 THEN nullif(template.shelfcast_holding_cost, 0) END AS holding_cost,
    CASE WHEN template.shelfcast_holding_cost > 0 THEN nullif(template.shelfcast_shortage_cost, 0) END AS shortage_cost
FROM product_product AS product
JOIN product_template AS template ON template.id = product.product_tmpl_id
JOIN uom_uom AS unit ON unit.id = template.uom_id
LEFT JOIN product_category AS category ON category.id = template.categ_id
WHERE template.is_storable
