SELECT location.warehouse_id AS warehouse, quant.product_id AS product, coalesce(sum(quant.quantity), 0) AS on_hand
FROM stock_quant AS quant
JOIN stock_location AS location ON location.id = quant.location_id
WHERE location.usage = 'internal'
GROUP BY 1, 2
