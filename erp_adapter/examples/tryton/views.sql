-- Tryton 8.0 or 8.2 as shelfcast's tables. Run it as the database's owner, after outbox.sql.
-- It needs the modules stock_supply and purchase_product_quantity.
-- A store is a warehouse and an item is a product variant, each by its id. A supplier is `party 12`: a bare
-- number could also be a warehouse's, and shelfcast would take that warehouse for the supplier.
CREATE SCHEMA shelfcast_tryton;  -- helpers, off the reading role's search_path
SET search_path = shelfcast_tryton, public;

-- A warehouse is a tree of locations. What waits in a separate output zone has left the shelf.
CREATE VIEW place AS
SELECT l.id, w.id AS store, l.id <> w.output_location OR l.id = w.storage_location AS shelf
FROM stock_location w JOIN stock_location l ON l."left" > w."left" AND l."right" < w."right"
WHERE w.type = 'warehouse' AND l.type IN ('storage', 'view');

-- Tryton's warehouses have no company, so each takes that of the goods which came into it.
CREATE VIEW store AS
SELECT DISTINCT ON (w.id) w.id, c.id AS company, c.currency, c.timezone,
       (now() AT TIME ZONE coalesce(c.timezone, 'UTC'))::date AS today
FROM stock_location w, company_company c, LATERAL (
    SELECT FROM stock_move m
    WHERE m.company = c.id AND m.to_location IN (w.input_location, w.storage_location) LIMIT 1
) AS used
WHERE w.type = 'warehouse' AND w.active ORDER BY w.id, c.id;

CREATE VIEW item AS
SELECT p.id, p.template, t.name, p.active AND t.active AS active, t.purchasable, u.factor,
       u.rounding < 1 AS fractional, b.factor / u.factor AS bought_in, b.rounding AS bought_step
FROM product_product p JOIN product_template t ON t.id = p.template
JOIN product_uom u ON u.id = t.default_uom LEFT JOIN product_uom b ON b.id = t.purchase_uom
WHERE t.type = 'goods' AND NOT t.consumable;

CREATE VIEW rate AS
SELECT DISTINCT ON (currency) currency, rate::float8 FROM currency_currency_rate
WHERE date <= current_date AND rate > 0 ORDER BY currency, date DESC;

-- What a unit of each currency is worth in each store's.
CREATE VIEW worth AS
SELECT id AS store, currency, 1::float8 AS worth FROM store UNION ALL
SELECT s.id, other.currency, own.rate / other.rate
FROM store s JOIN rate own USING (currency) JOIN rate other ON other.currency <> s.currency;

-- Each supplier's terms for a store, or the `flaw` for which they cannot be used.
CREATE VIEW offer AS
SELECT DISTINCT ON (s.id, i.id, o.party) s.id AS store, i.id AS sku, o.party, o.id, o.sequence, w.worth,
       extract(epoch FROM coalesce(o.lead_time, usual.supplier_lead_time)) / 86400 AS days,
       i.bought_in, o.quantity_minimal * i.bought_in AS moq,
       coalesce(o.quantity_rounding, CASE WHEN i.bought_in <> 1 THEN i.bought_step END) * i.bought_in AS pack,
       CASE WHEN NOT party.active THEN 'is archived'
            WHEN w.worth IS NULL THEN 'has prices in a currency with no rate'
            WHEN coalesce(o.lead_time, usual.supplier_lead_time) IS NULL THEN 'has no lead time'
            WHEN NOT EXISTS (SELECT FROM purchase_product_supplier_price WHERE product_supplier = o.id)
                THEN 'has no price'
       END AS flaw, party.name
FROM purchase_product_supplier o JOIN store s USING (company) JOIN party_party party ON party.id = o.party
JOIN item i ON i.template = o.template AND i.id = coalesce(o.product, i.id) AND i.purchasable
LEFT JOIN worth w ON w.store = s.id AND w.currency = o.currency
LEFT JOIN party_party_supplier_lead_time usual ON usual.party = o.party AND usual.company = s.company
WHERE o.active ORDER BY s.id, i.id, o.party, o.product NULLS LAST, o.sequence NULLS FIRST, o.id;

CREATE VIEW purchase_item AS
SELECT l.id, l.purchase, l.product AS sku, round((l.quantity * u.factor / i.factor)::numeric, 6) AS quantity,
       l.unit_price * w.worth * i.factor / u.factor AS unit_cost,
       coalesce(CASE WHEN l.delivery_date_edit THEN l.delivery_date_store END, p.delivery_date,
                (coalesce(p.purchase_date, s.today) + coalesce(o.lead_time, '0'))::date) AS due
FROM purchase_line l JOIN purchase_purchase p ON p.id = l.purchase JOIN store s ON s.id = p.warehouse
JOIN item i ON i.id = l.product JOIN product_uom u ON u.id = l.unit
LEFT JOIN worth w ON w.store = s.id AND w.currency = p.currency
LEFT JOIN purchase_product_supplier o ON o.id = l.product_supplier
WHERE l.type = 'line';

CREATE VIEW transfer AS
SELECT 'stock.shipment.internal,' || t.id AS document, t.*, here.store, there.store AS source
FROM stock_shipment_internal t
JOIN place here ON here.id = t.to_location JOIN place there ON there.id = t.from_location;

-- Tryton stamps every save, so this changes when anyone changes a document or its lines.
CREATE FUNCTION stamp(id bigint, saved timestamp) RETURNS text
LANGUAGE sql IMMUTABLE RETURN id || ':' || coalesce(extract(epoch FROM saved), 0);

CREATE VIEW document AS
SELECT 'purchase.purchase,' || p.id AS document, p.state, coalesce(p.number, p.reference) AS reference,
       p.warehouse AS store, 'party ' || p.party AS source, md5(concat(stamp(p.id, p.write_date), (
           SELECT array_agg(stamp(id, write_date) ORDER BY id) FROM purchase_line WHERE purchase = p.id
       ))) AS fingerprint, p.id AS purchase
FROM purchase_purchase p
UNION ALL
SELECT t.document, t.state, coalesce(t.number, t.reference), t.store, t.source::text,
       md5(concat(stamp(t.id, t.write_date), (
           SELECT array_agg(stamp(id, write_date) ORDER BY id) FROM stock_move WHERE shipment = t.document
       ))), NULL
FROM transfer t;

CREATE VIEW shelfcast_feed.stores AS SELECT id AS store, coalesce(timezone, 'UTC') AS timezone FROM store;

CREATE VIEW shelfcast_feed.items AS SELECT id AS sku, name, active, fractional FROM item ORDER BY id;

-- A move's effective date is already its company's own day.
CREATE VIEW shelfcast_feed.sales AS
SELECT m.effective_date AS date, way.store, m.product AS sku, way.sign * m.internal_quantity AS quantity
FROM stock_move m JOIN (
    SELECT p.store, p.id AS from_location, c.id AS to_location, 1 AS sign
    FROM place p, stock_location c WHERE c.type = 'customer'
    UNION ALL
    SELECT p.store, c.id, p.id, -1 FROM place p, stock_location c WHERE c.type = 'customer'
) AS way USING (from_location, to_location)
WHERE m.state = 'done';

CREATE VIEW shelfcast_feed.stock AS
WITH flow AS (
    SELECT from_location, to_location, product, state, sum(internal_quantity) AS quantity,
           state = 'assigned' OR state = 'draft' AND shipment IN (
               SELECT document FROM transfer WHERE state = 'waiting'
           ) AS promised
    FROM stock_move WHERE state <> 'cancelled' GROUP BY from_location, to_location, product, state, promised
), level AS (
    SELECT p.store, f.product AS sku,
           sum(side.sign * f.quantity) FILTER (WHERE f.state = 'done') AS on_hand,
           sum(f.quantity) FILTER (WHERE f.promised AND side.sign < 0 AND other.id IS NULL) AS reserved
    FROM flow f
    CROSS JOIN LATERAL (VALUES (f.to_location, 1), (f.from_location, -1)) AS side (location, sign)
    JOIN place p ON p.id = side.location AND p.shelf
    LEFT JOIN place other ON other.id = f.to_location AND other.store = p.store AND other.shelf
    GROUP BY 1, 2
), terms AS (
    SELECT store, sku, bool_or(flaw IS NULL) AS usable, min('Its supplier ' || name || ' ' || flaw) AS flaw
    FROM offer GROUP BY 1, 2
)
SELECT l.store, l.sku, round(coalesce(on_hand, 0)::numeric, 6) AS on_hand, round(reserved::numeric, 6) AS reserved,
       date_trunc('hour', now()) AS counted_at,
       CASE WHEN NOT i.active THEN 'The product is archived.'
            WHEN EXISTS (SELECT FROM stock_order_point r WHERE r.product = l.sku AND (
                r.location = l.store OR r.location IN (SELECT id FROM place WHERE store = l.store)
                AND r.provisioning_location NOT IN (SELECT id FROM place WHERE store = l.store)
            )) THEN 'Tryton''s own order point covers it: delete that to have shelfcast order it.'
            WHEN NOT terms.usable THEN terms.flaw || '.'
       END AS hold
FROM level l JOIN store s ON s.id = l.store JOIN item i ON i.id = l.sku
LEFT JOIN terms ON (terms.store, terms.sku) = (l.store, l.sku) ORDER BY 1, 2;

CREATE VIEW shelfcast_feed.suppliers AS
SELECT DISTINCT ON (o.store, o.sku, o.party, p.quantity)
       o.store, o.sku, 'party ' || o.party AS supplier, ceil(o.days) AS lead_time_days, o.moq, o.pack AS pack_size,
       dense_rank() OVER (PARTITION BY o.store, o.sku ORDER BY o.sequence NULLS FIRST, o.id) AS priority,
       p.quantity * o.bought_in AS from_quantity,
       round((p.unit_price * o.worth / o.bought_in)::numeric, 8) AS unit_cost
FROM offer o JOIN purchase_product_supplier_price p ON p.product_supplier = o.id
WHERE o.flaw IS NULL ORDER BY o.store, o.sku, o.party, p.quantity, p.sequence DESC NULLS LAST, p.id DESC;

-- Once a purchase is processed, its open moves say what is to come: ordered less received does not.
CREATE VIEW shelfcast_feed.open_orders AS
SELECT store, sku, quantity, due, coalesce(outbox.order_id, document) AS order_id, 'party ' || party AS supplier,
       status, from_store
FROM (
    SELECT p.warehouse, l.sku, l.quantity, l.due, 'purchase.purchase,' || p.id, p.party,
           CASE p.state WHEN 'confirmed' THEN 'confirmed' ELSE 'draft' END, NULL::bigint
    FROM purchase_item l JOIN purchase_purchase p ON p.id = l.purchase
    WHERE p.state IN ('draft', 'quotation', 'confirmed') AND l.quantity > 0
    UNION ALL
    SELECT here.store, m.product, m.internal_quantity::numeric,
           coalesce(m.planned_date, t.planned_date, m.origin_planned_date, m.create_date::date),
           coalesce(t.document, 'purchase.purchase,' || p.id), p.party,
           CASE WHEN t.state IN ('request', 'draft') THEN 'draft' ELSE 'confirmed' END, t.source
    FROM stock_move m JOIN place here ON here.id = m.to_location
    JOIN stock_location there ON there.id = m.from_location
    LEFT JOIN transfer t ON t.document = m.shipment
    LEFT JOIN purchase_line l
        ON l.id = CASE WHEN m.origin LIKE 'purchase.line,%' THEN split_part(m.origin, ',', 2)::bigint END
    LEFT JOIN purchase_purchase p ON p.id = l.purchase
    WHERE m.state IN ('staging', 'draft', 'assigned')
        AND (there.type = 'supplier' OR t.store = here.store AND t.source <> t.store)
) AS coming (store, sku, quantity, due, document, party, status, from_store)
LEFT JOIN (SELECT order_id, document FROM shelfcast_feed.outbox) AS outbox USING (document)
ORDER BY 1, 2, 5, 4;

CREATE VIEW shelfcast_feed.drafted AS
SELECT o.order_id, d.reference, d.store, d.source, line.*,
       CASE WHEN d.state = 'cancelled' THEN 'cancelled'
            WHEN d.state NOT IN ('request', 'draft', 'quotation') THEN 'confirmed'
            WHEN d.fingerprint = o.fingerprint THEN 'untouched' ELSE 'edited' END AS state
FROM shelfcast_feed.outbox o JOIN document d USING (document) LEFT JOIN LATERAL (
    SELECT sku, quantity, due, unit_cost FROM purchase_item WHERE purchase = d.purchase
    UNION ALL
    SELECT m.product, m.internal_quantity::numeric, m.planned_date, NULL
    FROM stock_move m JOIN place ON place.id = m.to_location AND place.store = d.store
    WHERE d.purchase IS NULL AND m.shipment = d.document
) AS line ON true;

-- These views go through every move, so they are read only when a table behind them, a view itself, the hour
-- or a company's date has changed. xmin is the transaction that wrote a row. After making one of them read
-- another table, run this block again.
DO $$ BEGIN EXECUTE (
    SELECT format($view$
        CREATE OR REPLACE VIEW shelfcast_feed.revisions AS
        SELECT unnest('{stores,sales,stock,suppliers,open_orders}'::text[]) AS name, concat(
            date_trunc('hour', now()),
            ARRAY(SELECT (now() AT TIME ZONE coalesce(timezone, 'UTC'))::date FROM company_company ORDER BY id), %s
        ) AS revision
    $view$, string_agg(format('(SELECT (count(*), sum(xmin::text::bigint)) FROM %s)', name), ', '))
    FROM (
        SELECT used.oid::regclass FROM pg_class reader JOIN pg_rewrite rule ON rule.ev_class = reader.oid
        JOIN pg_depend link ON link.objid = rule.oid JOIN pg_class used ON used.oid = link.refobjid
        WHERE reader.relnamespace::regnamespace::text IN ('shelfcast_feed', 'shelfcast_tryton')
            AND used.relkind = 'r'
        UNION SELECT 'pg_rewrite'::regclass
    ) AS sources (name)
); END $$;

RESET search_path;
