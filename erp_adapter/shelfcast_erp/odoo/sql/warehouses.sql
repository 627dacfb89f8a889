SELECT warehouse.id AS warehouse, warehouse.shelfcast_store AS store, warehouse.name,
    warehouse.company_id AS company, coalesce(warehouse.shelfcast_timezone, 'UTC') AS timezone,
    warehouse.shelfcast_region AS region, warehouse.shelfcast_draft_at AS draft_at, country.code AS country
FROM stock_warehouse AS warehouse
JOIN res_company AS company ON company.id = warehouse.company_id
JOIN res_partner AS seat ON seat.id = company.partner_id
LEFT JOIN res_partner AS address ON address.id = warehouse.partner_id
LEFT JOIN res_country AS country ON country.id = coalesce(address.country_id, seat.country_id)
WHERE warehouse.active AND company.active AND warehouse.shelfcast_store IS NOT NULL
