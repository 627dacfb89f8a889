-- Stock that belongs to no warehouse, and so to no store.
SELECT DISTINCT location.complete_name AS name
FROM stock_quant AS quant
JOIN stock_location AS location ON location.id = quant.location_id
WHERE location.usage = 'internal' AND location.warehouse_id IS NULL AND quant.quantity > 0
