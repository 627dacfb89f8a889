-- Vendors' prices for each company, per stock unit and in the company's currency.
WITH rates AS (
    -- As Odoo has it: the company's own before the shared; the latest so far, or else the first to come.
    SELECT DISTINCT ON (company.id, rate.currency_id) company.id AS company, rate.currency_id AS currency, rate.rate
    FROM res_company AS company
    JOIN res_currency_rate AS rate
        ON rate.company_id IS NULL OR rate.company_id = split_part(company.parent_path, '/', 1)::int
    ORDER BY 1, 2, rate.name > current_date, rate.company_id NULLS LAST, abs(rate.name - current_date)
), worth AS (
    SELECT id AS company, currency_id AS currency, 1 AS worth FROM res_company
    UNION ALL
    SELECT company.id, other.currency, coalesce(own.rate, 1) / other.rate
    FROM res_company AS company
    JOIN rates AS other ON other.company = company.id AND other.currency <> company.currency_id
    LEFT JOIN rates AS own ON own.company = company.id AND own.currency = company.currency_id
)
SELECT offer.id AS offer, company.id AS company, product.id AS product, offer.partner_id AS vendor,
    offer.sequence, least(greatest(offer.delay, 0), 730) AS delay, offer.date_start, offer.date_end,
    round(greatest(offer.min_qty, 0) * (bought.factor / stocked.factor)::numeric, 6) AS from_quantity,
    CASE WHEN bought.factor > stocked.factor THEN round((bought.factor / stocked.factor)::numeric, 6) END AS pack_size,
    offer.price * (1 - coalesce(offer.discount, 0) / 100) * priced.worth * stocked.factor / bought.factor AS unit_cost,
    nullif(vendor.shelfcast_review_days, 0) AS review_days, vendor.shelfcast_order_weekdays AS order_weekdays,
    greatest((vendor.shelfcast_min_order_value ->> company.id::text)::numeric, 0) AS min_order_value,
    CASE
        WHEN NOT vendor.active THEN 'Its vendor is archived in Odoo.'
        WHEN split_part(bought.parent_path, '/', 1) <> split_part(stocked.parent_path, '/', 1)
            THEN 'Its vendor''s price in Odoo is in a unit that is unrelated to its own.'
        WHEN priced.worth IS NULL OR ordered.worth IS NULL
            THEN 'Odoo has no exchange rate for its vendor''s currency.'
        WHEN coalesce(offer.price, 0) <= 0 OR offer.discount >= 100 THEN 'Its vendor''s price in Odoo is 0.'
    END AS fault
FROM product_supplierinfo AS offer
JOIN res_company AS company ON offer.company_id IS NULL OR offer.company_id = company.id
JOIN res_partner AS vendor ON vendor.id = offer.partner_id
JOIN product_template AS template ON template.id = offer.product_tmpl_id
JOIN product_product AS product
    ON product.product_tmpl_id = template.id AND product.id = coalesce(offer.product_id, product.id)
JOIN uom_uom AS bought ON bought.id = offer.product_uom_id
JOIN uom_uom AS stocked ON stocked.id = template.uom_id
LEFT JOIN worth AS priced ON priced.company = company.id AND priced.currency = offer.currency_id
LEFT JOIN worth AS ordered ON ordered.company = company.id
    AND ordered.currency = coalesce((vendor.property_purchase_currency_id ->> company.id::text)::int, company.currency_id)
