"""Our drafts, their versions and fates, and each store's switch."""
