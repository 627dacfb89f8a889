SELECT name, latest_version AS version FROM ir_module_module
WHERE name IN ('base', 'shelfcast', 'point_of_sale') AND state IN ('installed', 'to upgrade')
