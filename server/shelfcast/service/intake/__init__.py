"""Taking rows in: which stored rows they replace, and who may state them."""
