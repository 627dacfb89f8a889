-- The role under which shelfcast reads Odoo. Run this in Odoo's database once the addon is installed,
-- and again after installing Point of Sale. It cannot see names or addresses of people, accounts or secrets.
BEGIN;
DO $$ BEGIN
    IF to_regclass('shelfcast_echo') IS NULL THEN
        RAISE 'This database lacks the shelfcast addon: install it, and then run this again.';
    END IF;
    IF to_regrole('shelfcast_reader') IS NULL THEN
        CREATE ROLE shelfcast_reader LOGIN;
        ALTER ROLE shelfcast_reader SET default_transaction_read_only = on;
    END IF;
    EXECUTE format('GRANT CONNECT ON DATABASE %I TO shelfcast_reader', current_database());
    IF to_regclass('pos_order') IS NOT NULL THEN
        GRANT SELECT (id, xmin, session_id, state, date_order, shipping_date) ON pos_order TO shelfcast_reader;
        GRANT SELECT (id, xmin, order_id, product_id, qty) ON pos_order_line TO shelfcast_reader;
        GRANT SELECT (id, config_id, update_stock_at_closing) ON pos_session TO shelfcast_reader;
        GRANT SELECT (id, picking_type_id) ON pos_config TO shelfcast_reader;
    END IF;
END $$;

GRANT USAGE ON SCHEMA public TO shelfcast_reader;
GRANT SELECT ON
    ir_module_module, product_category, product_product, product_supplierinfo, product_template,
    purchase_order, purchase_order_line, purchase_order_stock_picking_rel, res_country, res_currency_rate,
    shelfcast_database, shelfcast_echo, shelfcast_lane, stock_location, stock_move, stock_move_line,
    stock_move_move_rel, stock_picking, stock_picking_type, stock_quant, stock_route, stock_route_categ,
    stock_route_product, stock_route_warehouse, stock_rule, stock_warehouse, stock_warehouse_orderpoint, uom_uom
TO shelfcast_reader;
GRANT SELECT (module, model, name, res_id) ON ir_model_data TO shelfcast_reader;
GRANT SELECT (id, active, partner_id, currency_id, parent_path) ON res_company TO shelfcast_reader;
GRANT SELECT (
    id, active, country_id, property_purchase_currency_id,
    shelfcast_review_days, shelfcast_order_weekdays, shelfcast_min_order_value
) ON res_partner TO shelfcast_reader;
COMMIT;
